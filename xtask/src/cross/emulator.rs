//! What runs the programs of another target: qemu or Wine.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use target::Triple;

use crate::{Result, execute, packages};

pub enum Emulator {
    Qemu,
    /// With the folder that stands for its drive. Its server runs for as long as this lasts.
    Wine(PathBuf),
}

impl Emulator {
    /// Installs it and the target's C toolchain, if they are missing.
    pub fn start(triple: &Triple, folder: &Path) -> Result<Emulator> {
        match triple.multiarch().as_str() {
            "aarch64-linux-gnu" => {
                packages::install(&["qemu-user", "gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross"])?;
                Ok(Emulator::Qemu)
            }
            "x86_64-w64-mingw32" => {
                packages::install(&["wine", "wine64", "gcc-mingw-w64-x86-64-win32"])?;
                std::fs::create_dir_all(folder.join("wine"))?;
                let wine = Emulator::Wine(folder.join("wine"));
                // Otherwise each program would start the server and its services, which would then keep its pipes open.
                _ = wine.run(&["wineserver", "--persistent"]);
                wine.run(&["wineboot"]).map(|()| wine)
            }
            _ => {
                Err(format!("the tests cannot be run for '{triple}'; try aarch64-linux-gnu or x86_64-w64-mingw32")
                    .into())
            }
        }
    }

    /// Sets the variables that it needs.
    pub fn configure<'c>(&self, command: &'c mut Command) -> &'c mut Command {
        match self {
            Emulator::Qemu => command,
            // It must not offer to download .NET and a browser.
            Emulator::Wine(prefix) => {
                command.env("WINEPREFIX", prefix).envs([("WINEDEBUG", "-all"), ("WINEDLLOVERRIDES", "mscoree,mshtml=")])
            }
        }
    }

    fn run(&self, words: &[&str]) -> Result<()> {
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).env("LC_ALL", "C.UTF-8");
        execute(self.configure(&mut command).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()))
    }
}

impl Drop for Emulator {
    fn drop(&mut self) {
        if let Emulator::Wine(_) = self {
            _ = self.run(&["wineserver", "--kill"]);
        }
    }
}
