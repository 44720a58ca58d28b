//! Finds Microsoft's C++ toolset, and knows its three layouts.

use std::env;
use std::path::{Path, PathBuf};

use target::Arch;

use crate::toolchain::directories_in;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Layout {
    /// To Visual Studio 2015.
    Older,
    Vs2017OrNewer,
    /// Microsoft's own builds.
    DevDivInternal,
}

pub struct Toolset {
    pub root: PathBuf,
    layout: Layout,
}

impl Toolset {
    pub fn find(target: Arch) -> Option<Toolset> {
        let from = |variable, layout| env::var_os(variable).map(|root| Toolset { root: root.into(), layout });
        let has_tools = |directory: &PathBuf| ["cl.exe", "link.exe"].iter().all(|tool| directory.join(tool).exists());
        // Newer versions set `VCINSTALLDIR` too.
        from("VCToolsInstallDir", Layout::Vs2017OrNewer)
            .or_else(|| from("VCINSTALLDIR", Layout::Older))
            .or_else(|| directories_in("PATH").into_iter().filter(has_tools).find_map(|it| Toolset::around(&it)))
            .or_else(|| Toolset::registered(target))
    }

    /// The toolset that a directory of programs belongs to.
    fn around(programs: &Path) -> Option<Toolset> {
        let name = |path: &Path| path.file_name().map(|name| name.to_string_lossy().to_lowercase()).unwrap_or_default();
        if let Some(bin) = programs.ancestors().take(2).find(|directory| name(directory) == "bin") {
            let root = bin.parent()?;
            let layout = match name(root).as_str() {
                "vc" => Layout::Older,
                "x86ret" | "x86chk" | "amd64ret" | "amd64chk" => Layout::DevDivInternal,
                _ => return None,
            };
            return Some(Toolset { root: root.to_owned(), layout });
        }
        // From the end of `VC/Tools/MSVC/VERSION/bin/Host*/ARCH`.
        let starts = ["", "host", "bin", "", "msvc", "tools", "vc"];
        let names: Vec<_> = programs.ancestors().map(name).collect();
        let fits = names.len() >= starts.len() && names.iter().zip(starts).all(|(name, start)| name.starts_with(start));
        let root = programs.ancestors().nth(3).filter(|_| fits)?;
        Some(Toolset { root: root.to_owned(), layout: Layout::Vs2017OrNewer })
    }

    /// Asks the Setup Configuration API, and then the registry.
    #[cfg(windows)]
    fn registered(target: Arch) -> Option<Toolset> {
        let compiler = find_msvc_tools::find_tool(Layout::Vs2017OrNewer.arch_name(target), "cl.exe")?;
        Toolset::around(compiler.path().parent()?)
    }

    #[cfg(not(windows))]
    fn registered(_: Arch) -> Option<Toolset> {
        None
    }

    /// The value of `_MSC_VER`. The compiler 19.NN is in the toolset 14.NN.
    pub fn compiler_version(&self) -> Option<u32> {
        let minor = self.root.file_name()?.to_str()?.strip_prefix("14.")?.split('.').next()?;
        Some(1900 + minor.parse::<u32>().ok()?)
    }

    pub fn programs(&self, target: Arch) -> PathBuf {
        if self.layout != Layout::Vs2017OrNewer {
            return self.for_arch("bin", target);
        }
        let hosts = if cfg!(target_arch = "x86_64") { ["Hostx64", "HostX64"] } else { ["Hostx86", "HostX86"] };
        let [usual, older] = hosts.map(|host| self.for_arch(&format!("bin/{host}"), target));
        if !usual.exists() && older.exists() { older } else { usual }
    }

    /// What a cross linker needs first on its `PATH`, to find its own libraries.
    pub fn cross_programs(&self, target: Arch, host: Arch) -> Vec<PathBuf> {
        let is_needed = self.layout == Layout::Vs2017OrNewer && target != host;
        [target, host].into_iter().filter(|_| is_needed).map(|arch| self.programs(arch)).collect()
    }

    pub fn headers(&self) -> PathBuf {
        self.root.join(if self.layout == Layout::DevDivInternal { "inc" } else { "include" })
    }

    pub fn libraries(&self, target: Arch) -> Vec<PathBuf> {
        vec![self.for_arch("lib", target), self.for_arch("atlmfc/lib", target)]
    }

    fn for_arch(&self, directory: &str, target: Arch) -> PathBuf {
        match self.layout.arch_name(target) {
            "" => self.root.join(directory),
            name => self.root.join(directory).join(name),
        }
    }
}

impl Layout {
    fn arch_name(self, arch: Arch) -> &'static str {
        match (arch, self) {
            (Arch::X86, Layout::Older) => "",
            (Arch::X86, Layout::Vs2017OrNewer) => "x86",
            (Arch::X86, Layout::DevDivInternal) => "i386",
            (Arch::X86_64, Layout::Vs2017OrNewer) => "x64",
            (Arch::X86_64, _) => "amd64",
            (Arch::Arm, _) => "arm",
            (Arch::AArch64, _) => "arm64",
            _ => "",
        }
    }
}
