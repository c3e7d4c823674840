//! Read-ahead on a background thread, because `read` system calls take a quarter of a batch's time.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};

const BLOCK_SIZE_BYTES: usize = 1 << 19;
const MAX_QUEUED_BLOCKS: usize = 4;

/// Returns a reader that prefetches `file`, or that reads it directly if no thread can be spawned.
pub fn start_read_ahead(file: File) -> Box<dyn Read> {
    let file = Arc::new(file);
    match ReadAhead::new(Arc::clone(&file)) {
        Ok(reader) => Box::new(reader),
        Err(_) => Box::new(file),
    }
}

struct ReadAhead {
    block_receiver: Receiver<io::Result<Vec<u8>>>,
    current_block: Cursor<Vec<u8>>,
}

impl ReadAhead {
    /// Spawns the reader thread. It is detached, because a read from a pipe may block indefinitely.
    fn new(mut source: impl Read + Send + 'static) -> io::Result<Self> {
        let (block_sender, block_receiver) = sync_channel(MAX_QUEUED_BLOCKS);
        std::thread::Builder::new().spawn(move || {
            loop {
                let mut block = vec![0; BLOCK_SIZE_BYTES];
                let result = source.read(&mut block).map(|byte_count| block.truncate(byte_count));
                if block.is_empty() || block_sender.send(result.map(|()| block)).is_err() {
                    return;
                }
            }
        })?;
        Ok(Self { block_receiver, current_block: Cursor::default() })
    }
}

impl Read for ReadAhead {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.current_block.position() == self.current_block.get_ref().len() as u64 {
            // The channel disconnects at the end of the file.
            self.current_block = Cursor::new(self.block_receiver.recv().unwrap_or(Ok(Vec::new()))?);
        }
        self.current_block.read(buffer)
    }
}
