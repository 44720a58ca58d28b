//! A relocatable tarball and a Debian package, each of which needs neither Rust nor LLVM.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{Result, cross, execute, find_on_path, fresh_directory, llvm, root, runtime};

/// `targets` are those whose runtimes it has beside the host's.
pub fn run(compiler: &Path, targets: &[&str]) -> Result<()> {
    let dist = fresh_directory("dist")?;
    let name = format!("rflang-{}-{}-{}", options::VERSION, std::env::consts::ARCH, std::env::consts::OS);
    let prefix = dist.join(&name);
    fill_prefix(compiler, targets, &prefix)?;

    let tarball = dist.join(format!("{name}.tar.gz"));
    execute(
        Command::new("tar").args(["--owner=0", "--group=0", "-czf"]).arg(&tarball).arg("-C").arg(&dist).arg(&name),
    )?;
    println!("{}", tarball.display());
    if find_on_path("dpkg-deb").is_some() {
        debian_package(&prefix, &dist)?;
    }
    Ok(())
}

fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    Ok(fs::write(path, bytes)?)
}

/// Has the compiler unpack what it embeds, and puts that where an installed one looks for it.
pub fn install_resources(mut compiler: Command, prefix: &Path) -> Result<()> {
    let cache = prefix.join("cache");
    let resources = runtime::run(compiler.arg("-print-resource-dir").env("XDG_CACHE_HOME", &cache))?;
    fs::create_dir_all(prefix.join("lib"))?;
    execute(Command::new("cp").args(["-R", resources.trim_end()]).arg(prefix.join("lib/rflang")))?;
    Ok(fs::remove_dir_all(cache)?)
}

fn fill_prefix(compiler: &Path, targets: &[&str], prefix: &Path) -> Result<()> {
    fs::create_dir_all(prefix.join("bin"))?;
    let attributes = runtime::run(Command::new(compiler).arg("-print-build-attributes"))?;
    let companion = attributes.lines().any(|it| it == "fir-input").then_some("rflang-fir");
    let programs = companion.map(|name| (compiler.with_file_name(name), name)).into_iter();
    for (program, name) in programs.chain([(compiler.to_owned(), "rflang")]) {
        execute(Command::new(llvm().join("bin/llvm-strip")).arg(program).arg("-o").arg(prefix.join("bin").join(name)))?;
    }
    install_resources(Command::new(compiler), prefix)?;
    for name in targets {
        let target = cross::Target::new(name, compiler)?;
        target.build_runtime(&target.runtime_directory(&prefix.join("lib/rflang")))?;
    }

    let share = prefix.join("share");
    write(&share.join("man/man1/rflang.1"), options::manual_page())?;
    write(&share.join("bash-completion/completions/rflang"), options::completions::bash())?;
    write(&share.join("zsh/vendor-completions/_rflang"), options::completions::zsh())?;
    write(&share.join("fish/vendor_completions.d/rflang.fish"), options::completions::fish())?;
    let documents = share.join("doc/rflang");
    write(&documents.join("copyright"), fs::read(root().join("LICENSE"))?)?;
    execute(Command::new("cp").args(["-R", "README.md", "docs", "examples"]).arg(documents).current_dir(root()))?;
    execute(Command::new("chmod").args(["-R", "u=rwX,go=rX"]).arg(prefix))
}

fn debian_package(prefix: &Path, dist: &Path) -> Result<()> {
    let architecture = runtime::run(Command::new("dpkg").arg("--print-architecture"))?;
    let (architecture, version) = (architecture.trim(), options::VERSION);
    let tree = dist.join("deb");
    let control = format!(
        "Package: rflang\nVersion: {version}\nArchitecture: {architecture}\nMaintainer: The rflang project\n\
         Section: devel\nPriority: optional\nDepends: gcc, libc6-dev, {}\nRecommends: libomp-x.y | libomp5\n\
         Suggests: libflang-22-dev, liboffload-22-dev, libmlir-22\n\
         Description: Fortran compiler with the command line of LLVM flang\n",
        library_packages(&prefix.join("bin/rflang"), dist)?
    );
    write(&tree.join("DEBIAN/control"), control)?;
    fs::rename(prefix, tree.join("usr"))?;
    let package = dist.join(format!("rflang_{version}_{architecture}.deb"));
    runtime::run(Command::new("dpkg-deb").args(["--root-owner-group", "-Zgzip", "--build"]).arg(&tree).arg(&package))?;
    fs::remove_dir_all(tree)?;
    println!("{}", package.display());
    Ok(())
}

/// The packages that have the shared libraries which a program loads, each with the oldest version that has its symbols.
fn library_packages(program: &Path, scratch: &Path) -> Result<String> {
    crate::packages::install(&["dpkg-dev"])?;
    // The tool insists on this file.
    write(&scratch.join("debian/control"), "")?;
    let variable = runtime::run(Command::new("dpkg-shlibdeps").arg("-O").arg(program).current_dir(scratch))?;
    fs::remove_dir_all(scratch.join("debian"))?;
    Ok(variable.trim().trim_start_matches("shlibs:Depends=").to_owned())
}
