//! Help texts and shell completions.

use crate::support::*;

#[test]
fn every_command_has_an_example_that_succeeds() {
    let directory = create_directory(&[
        ("hands.csv", "hole,board\nAhKh,QhJhTh\n"),
        ("spots.csv", "hero,villain,board\nAhKh,QQ+,QhJhTh\n"),
        (
            "history.txt",
            "variant='NT'\nantes=[0,0]\nblinds_or_straddles=[1,2]\nstarting_stacks=[9,9]\n\
             players=['Ann','Bob']\nactions=['p2 f']\n",
        ),
        ("poker.txt", "2C 2D 9H JS KC AS QD 8H 5C 3D\n"),
    ]);
    let mut pending_commands = vec![String::new()];
    while let Some(command_prefix) = pending_commands.pop() {
        let help = run_cli(&format!("{command_prefix}--help"), "").stdout;
        let subcommand_lines = help.lines().skip_while(|&line| line != "Commands:").skip(1);
        let subcommands = subcommand_lines.map_while(|line| line.split_whitespace().next());
        for subcommand in subcommands.filter(|&name| name != "help") {
            pending_commands.push(format!("{command_prefix}{subcommand} "));
        }

        let (_, examples) = help
            .split_once("\nExample")
            .unwrap_or_else(|| panic!("`{command_prefix}--help` has no example"));
        for example in examples.lines().skip(1) {
            let (pipeline_prefix, command_line) = example.split_once("cardfold ").unwrap();
            let stdin = pipeline_prefix.trim().trim_start_matches("echo").trim_end_matches('|');
            let mut command = build_command(&command_line.replace('\'', ""));
            assert_eq!(run_command(command.current_dir(&directory), stdin).status, 0, "{example}");
        }
    }
}

#[test]
fn help_lists_the_games() {
    assert_fragments("poker rank --help", "", &["stud-hilo"], &[]);
}

#[test]
fn completions_include_subcommands() {
    for shell in ["bash", "zsh", "fish"] {
        assert_fragments(&format!("completions {shell}"), "", &["showdown"], &[]);
    }
}
