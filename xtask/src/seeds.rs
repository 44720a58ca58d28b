//! Makes the first inputs of the fuzz targets from the tests.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Result, fresh_directory, root};

pub fn write(compiler: &Path) -> Result<()> {
    let modules = fresh_directory("seeds")?;
    let gfortran_modules = fresh_directory("gfortran-seeds")?;
    let mut count = 0;
    let mut add = |target: &str, pieces: &[&[u8]]| {
        let directory = root().join("fuzz/corpus").join(target);
        count += 1;
        fs::create_dir_all(&directory)
            .and_then(|()| fs::write(directory.join(format!("seed-{count}")), pieces.concat()))
    };
    for path in files(&root().join("test"))? {
        let suffix = path.extension().unwrap_or_default().to_string_lossy();
        if !matches!(&*suffix, "f" | "F" | "f90" | "F90") {
            continue;
        }
        let text = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
        // The first byte of an input holds the options.
        let options = [suffix.len() == 1, suffix.starts_with('F'), text.contains("-fopenmp")];
        let options = [options.iter().rev().fold(0, |bits, &is_set| bits << 1 | u8::from(is_set))];
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        for piece in lines.chunks(12).map(<[&str]>::concat) {
            add("prescanner", &[&options, piece.as_bytes()])?;
            add("preprocessor", &[&options, piece.as_bytes()])?;
        }
        for unit in program_units(&lines) {
            add("parser", &[&options, unit.as_bytes()])?;
            add("semantics", &[&options, unit.as_bytes()])?;
        }
        for literal in text.split('\'').chain(text.split('"')).filter(|piece| !piece.contains('\n')) {
            if literal.starts_with('(') && literal.ends_with(')') {
                add("format", &[&[literal.len() as u8], literal.as_bytes(), b"\n12 -3.5e2,t 'a' (1,2) 2*7"])?;
            } else if literal.trim_start().starts_with(['&', '$']) {
                add("namelist", &[literal.as_bytes()])?;
            }
        }
        // Many tests have errors on purpose, and give no module file.
        Command::new(compiler).args(["-fsyntax-only", "-J"]).args([&modules, &path]).output()?;
        // Without gfortran, its target has no seeds.
        _ = Command::new("gfortran").args(["-fsyntax-only", "-J"]).args([&gfortran_modules, &path]).output();
    }
    for path in files(&gfortran_modules)? {
        add("gfortran_module", &[&Command::new("gzip").arg("-dc").arg(path).output()?.stdout])?;
    }
    let stored = files(&root().join("test/modules/Inputs"))?;
    for path in files(&modules)?.into_iter().chain(stored).filter(|it| it.extension().is_some_and(|it| it == "mod")) {
        let file = fs::read(path)?;
        add("module_file", &[&file])?;
        add("module_file", &[file.splitn(2, |&byte| byte == b'\n').last().unwrap_or_default()])?;
    }
    Ok(())
}

/// The units of a file without their comments. A module stays with what follows it.
fn program_units(lines: &[&str]) -> Vec<String> {
    let code: Vec<&str> =
        lines.iter().copied().filter(|it| !it.trim_start().starts_with('!') || it.contains("!$")).collect();
    let ends_unit = |line: &&str| line.starts_with("end") && !line.starts_with("end module");
    code.split_inclusive(ends_unit).map(<[&str]>::concat).collect()
}

fn files(directory: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(directory)? {
        let path = entry?.path();
        found.extend(if path.is_dir() { files(&path)? } else { vec![path] });
    }
    found.sort();
    Ok(found)
}
