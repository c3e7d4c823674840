//! The exit status when standard output fails.

use std::io::Read;

use crate::support::*;

#[test]
fn closed_pipe_exits_successfully_without_diagnostics() {
    for command_line in ["paperfold creases 64", "paperfold path 64 --json"] {
        let mut child = build_command(command_line).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn full_disk_exits_with_the_system_failure_status() {
    for command_line in [
        "poker class 1",
        "poker class 1 --json",
        "paperfold path 2",
        "poker rank --input -",
        "--help",
        "--version",
        "poker rank -h",
        "help poker",
    ] {
        let full_device = std::fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
        let output = run_command(build_command(command_line).stdout(full_device), "AhKhQhJhTh\n");
        let is_system_failure = output.status == 1 && output.stderr.contains("No space");
        assert!(is_system_failure, "`{command_line}`: {output:?}");
    }
}
