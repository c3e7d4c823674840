//! Builds, installs, lints and tests the Python package in a virtual environment.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

const PACKAGE_DIRECTORY: &str = "crates/python";

/// A virtual environment under `target`, with the packages of `requirements-dev.txt`.
pub struct VirtualEnvironment {
    pub interpreter_path: PathBuf,
    /// Cargo's target directory for the extension module.
    target_directory: PathBuf,
}

impl VirtualEnvironment {
    /// Creates or updates the environment. Returns `None` if no Python 3.10 or later with the
    /// `venv` module is installed.
    pub fn new(shell: &Shell) -> Result<Option<Self>> {
        let Some(system_python) = find_system_interpreter(shell) else { return Ok(None) };
        let target_directory = shell.current_dir().join("target/python");
        let environment_directory = target_directory.join("environment");
        let interpreter_path = environment_directory.join(if cfg!(windows) {
            "Scripts/python.exe"
        } else {
            "bin/python"
        });
        if !interpreter_path.exists() {
            cmd!(shell, "{system_python} -m venv --clear {environment_directory}").run()?;
        }
        let environment = Self { interpreter_path, target_directory };
        let requirements_path = format!("{PACKAGE_DIRECTORY}/requirements-dev.txt");
        environment.run_pip_install(shell, &["-r", &requirements_path])?;
        Ok(Some(environment))
    }

    /// Runs `pip install` with `arguments` in this environment.
    pub fn run_pip_install(&self, shell: &Shell, arguments: &[&str]) -> Result<()> {
        let python = &self.interpreter_path;
        cmd!(shell, "{python} -m pip install --quiet --disable-pip-version-check {arguments...}")
            .run()?;
        Ok(())
    }

    /// Builds the wheel with the Cargo profile `profile`, and installs it.
    pub fn install_wheel(&self, shell: &Shell, profile: &str) -> Result<()> {
        let Self { interpreter_path: python, target_directory } = self;
        let output_directory = shell.create_temp_dir()?;
        let _directory_guard = shell.push_dir(PACKAGE_DIRECTORY);
        cmd!(shell, "{python} -m maturin build --quiet --locked --interpreter {python}")
            .args(["--profile", profile])
            .arg("--target-dir")
            .arg(target_directory)
            .arg("--out")
            .arg(output_directory.path())
            .env_remove("RUSTFLAGS")
            .run()?;
        let wheel_path =
            shell.read_dir(output_directory.path())?.pop().context("maturin built no wheel")?;
        self.run_pip_install(shell, &["--force-reinstall", &wheel_path.to_string_lossy()])
    }

    /// Runs rustfmt, clippy, ruff and mypy on the package's source.
    pub fn run_lints(&self, shell: &Shell) -> Result<()> {
        let Self { interpreter_path: python, target_directory } = self;
        let _directory_guard = shell.push_dir(PACKAGE_DIRECTORY);
        cmd!(shell, "cargo fmt --check").run()?;
        cmd!(shell, "cargo clippy --locked --target-dir {target_directory} -- -D warnings")
            .env("PYO3_PYTHON", python)
            .run()?;
        let ruff_arguments = ["--config", "pyproject.toml", ".", "../../xtask"];
        cmd!(shell, "{python} -m ruff format --check {ruff_arguments...}").run()?;
        cmd!(shell, "{python} -m ruff check {ruff_arguments...}").run()?;
        cmd!(shell, "{python} -m mypy python").run()?;
        Ok(())
    }

    /// Installs the wheel, checks its stubs and runs pytest. Returns pytest's summary line.
    pub fn run_tests(&self, shell: &Shell) -> Result<String> {
        let python = &self.interpreter_path;
        self.install_wheel(shell, "dev")?;
        let cli_path = build_cli(shell)?;
        let _directory_guard = shell.push_dir(PACKAGE_DIRECTORY);
        cmd!(shell, "{python} -m mypy.stubtest cardfold").run()?;

        let output = cmd!(shell, "{python} -m pytest --quiet")
            .env("CARDFOLD_EXECUTABLE", cli_path)
            .ignore_status()
            .output()?;
        let report = String::from_utf8_lossy(&output.stdout);
        println!("{report}");
        ensure!(output.status.success(), "pytest failed with {}", output.status);
        Ok(report.lines().last().unwrap_or_default().into())
    }
}

/// Builds the CLI for the parity test, and returns its path. This is the build of `verify`'s Rust
/// tests: any other selection of targets would unify features differently and recompile the crates.
fn build_cli(shell: &Shell) -> Result<PathBuf> {
    cmd!(shell, "cargo test --quiet --locked --workspace --all-features --tests --no-run").run()?;
    // Cargo puts this task's own executable in the same directory.
    Ok(env::current_exe()?.with_file_name(format!("cardfold{}", env::consts::EXE_SUFFIX)))
}

/// Returns the program name of an installed Python 3.10 or later that can create environments.
fn find_system_interpreter(shell: &Shell) -> Option<&'static str> {
    let probe_script = "import ensurepip, sys, venv; sys.exit(sys.version_info < (3, 10))";
    ["python3", "python"].into_iter().find(|program| {
        cmd!(shell, "{program} -c {probe_script}").quiet().ignore_stderr().run().is_ok()
    })
}
