//! `@FILE` and `@-`, which read a range from a file or from standard input.

use std::path::Path;

use anyhow::{Result, ensure};
use cardfold_equity::{PatternRange, ranges::raw::WithHits};

use crate::input::{self, STDIN_PATH};

/// An argument of the form `@PATH` or `@PATH with CLASSES`.
struct FileReference<'a> {
    path: &'a str,
    classes: Option<&'a str>,
}

impl<'a> FileReference<'a> {
    fn parse(argument: &'a str) -> Option<Self> {
        let path = argument.strip_prefix('@')?;
        // A file name may itself contain " with ".
        Some(match WithHits::split(path).filter(|_| !Path::new(path).exists()) {
            Some(WithHits { range, classes }) => Self { path: range, classes: Some(classes) },
            None => Self { path, classes: None },
        })
    }
}

/// Returns an error if more than one of `arguments` reads standard input.
pub fn require_single_stdin_reader(arguments: &[String]) -> Result<()> {
    let references = arguments.iter().filter_map(|argument| FileReference::parse(argument));
    let reader_count = references.filter(|reference| reference.path == STDIN_PATH).count();
    ensure!(
        reader_count <= 1,
        "@- is given {reader_count} times, but standard input can be read only once: \
         use @FILE for the other ranges"
    );
    Ok(())
}

/// Returns `argument`, with `@PATH` replaced by the contents of that file.
pub fn expand_argument(argument: &str) -> Result<String> {
    let Some(FileReference { path, classes }) = FileReference::parse(argument) else {
        return Ok(argument.into());
    };
    let text = read_range_file(Path::new(path))?;
    Ok(match classes {
        Some(classes) => format!("{} with {classes}", text.trim_end()),
        None => text,
    })
}

fn read_range_file(path: &Path) -> Result<String> {
    let text = input::read_text(path, PatternRange::MAX_TEXT_BYTES, "a range")?;
    ensure!(
        !text.contains('\0'),
        "{} contains binary data, such as an .xlsx workbook or an archive: \
         save the range as plain text or CSV, in UTF-8",
        input::format_source_name(path)
    );
    Ok(text)
}
