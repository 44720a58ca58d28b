"""Configuration for lit. `cargo xtask test` runs it; by hand: lit -Drflang=BINARY test/FOLDER-OR-FILE.

Each test starts in an empty directory of its own. docs/testing.md lists the substitutions and features.
"""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import lit.formats

if TYPE_CHECKING:
    config: Any
    lit_config: Any

ROOT = Path(__file__).resolve().parent.parent
LLVM_BIN = Path(os.environ.get("LLVM_SYS_221_PREFIX", "/usr/lib/llvm-22")) / "bin"
POLLY = LLVM_BIN.parent / "lib/LLVMPolly.so"
RFLANG = Path(lit_config.params.get("rflang", ROOT / "target/release/rflang")).resolve()
OUTPUT = Path(lit_config.params.get("output", ROOT / "target/lit")).resolve()
# `cargo xtask test --target` names these: the target as its GCC does, and the folder of its runtime.
TARGET = lit_config.params.get("target")
LIBRARIES = Path(lit_config.params.get("libraries", ""))
# What the tests call.
COMPILER = OUTPUT / "bin/rflang" if TARGET else RFLANG
# Each is a feature where it is on PATH.
OPTIONAL_TOOLS = ["cc", "c++", "cmake", "gdb", "gfortran", "make", "nf-config", "ninja", "ptxas", "rustc"]
OPTIONAL_TOOLS += ["valgrind"] + [f"qemu-{name}" for name in ["aarch64", "ppc64le", "riscv64"]]
OPTIONAL_TOOLS += [f"{name}-linux-gnu-gcc" for name in ["aarch64", "powerpc64le", "riscv64"]]


def command(*words: object) -> str:
    return shlex.join(str(word) for word in words)


def tool(name: str) -> str:
    return command(sys.executable, "-S", ROOT / "test/tools" / name, COMPILER)


def stand_in(name: str, *words: object) -> None:
    script = OUTPUT / "bin" / name
    script.parent.mkdir(parents=True, exist_ok=True)
    script.write_text(f'#!/bin/sh\nexec {command(*words)} "$@"\n')
    script.chmod(0o755)


if not RFLANG.is_file():
    lit_config.fatal(f"{RFLANG} does not exist; build it, or name the compiler with -Drflang=BINARY")

config.name = "rflang"
config.suffixes = [".f", ".F", ".f90", ".F90", ".ll", ".mlir", ".rir", ".test"]
config.excludes = ["Inputs", "tools"]
config.test_source_root = str(ROOT / "test")
config.test_exec_root = str(OUTPUT)
config.test_format = lit.formats.ShTest(preamble_commands=["rm -rf %t.dir", "mkdir %t.dir", "cd %t.dir"])

# LLVM's own tools come before any others of the same name.
config.environment["PATH"] = os.pathsep.join([str(LLVM_BIN), os.environ["PATH"]])
config.environment["XDG_CACHE_HOME"] = str(OUTPUT / "cache")
for variable in ["LIB", "INCLUDE", "LIBRARY_PATH"]:
    config.environment.pop(variable, None)
# rustup's `rustc` finds its toolchain by these.
config.environment.update({name: value for name, value in os.environ.items() if name.startswith("RUSTUP_")})

# The ranks talk through shared memory, and with `mpirun` through the loopback interface.
MPI_SETTINGS = {
    "OMPI_FC": RFLANG,
    "OMPI_ALLOW_RUN_AS_ROOT": 1,
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": 1,
    "OMPI_MCA_plm": "isolated",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_btl_vader_single_copy_mechanism": "none",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "MPICH_FC": RFLANG,
    "UCX_TLS": "self,sm",
}
config.environment.update({name: str(value) for name, value in MPI_SETTINGS.items()})

# Longer names first, since lit substitutes by prefix.
config.substitutions += [
    ("%rflang_fc1", command(COMPILER, "-fc1")),
    ("%rflang", command(COMPILER)),
    ("%offload", "-fopenmp -fopenmp-targets=x86_64-pc-linux-gnu"),
    ("%run_program", tool("run_program.py") + " %s"),
    ("%run_images", tool("run_images.py") + " %s"),
    ("%check_diagnostics", tool("check_diagnostics.py")),
    ("%mpifort", "mpifort.openmpi"),
    ("%mpirun", "mpirun.openmpi --oversubscribe --bind-to none"),
    ("%mpiexec", "mpiexec.mpich -launcher fork -iface lo"),
    ("%polly", command(POLLY)),
    ("%python", command(sys.executable)),
    ("%root", command(ROOT)),
]

attributes = subprocess.run([RFLANG, "-print-build-attributes"], check=True, capture_output=True, text=True)
host = subprocess.run([RFLANG, "-print-target-triple"], check=True, capture_output=True, text=True)
config.available_features.update(attributes.stdout.split())
config.available_features.add(host.stdout.split("-")[0] + "-host")
config.available_features.add((TARGET or host.stdout).split("-")[0] + "-target")
config.available_features.add("windows" if TARGET and "mingw" in TARGET else "unix")
config.available_features.add(f"python{sys.version_info.major}.{sys.version_info.minor}")
config.available_features.update(name for name in OPTIONAL_TOOLS if shutil.which(name))
config.available_features.update(name for name in ["ld.lld", "ld64.lld", "lld-link"] if (LLVM_BIN / name).exists())
if shutil.which("mpirun.openmpi") and any(Path("/usr/lib").glob("*/openmpi/include/mpif.h")):
    config.available_features.add("open-mpi")
if shutil.which("mpiexec.mpich") and shutil.which("mpifort.mpich"):
    config.available_features.add("mpich")
if shutil.which("pkg-config") and any(Path("/usr/include/hdf5").glob("*/hdf5.mod")):
    config.available_features.add("hdf5")
if POLLY.exists():
    config.available_features.add("polly")
if (LLVM_BIN / "../lib/libomp.so").exists():
    config.available_features.add("libomp")
if (LLVM_BIN / "../lib/libomptarget.so").exists() and host.stdout.startswith("x86_64"):
    config.available_features.add("libomptarget")
if any(Path("/usr/lib").glob("*/liblapack.so")):
    config.available_features.add("lapack")

if TARGET:
    stand_in("rflang", sys.executable, "-S", ROOT / "test/tools/cross.py", "compile")
    stand_in("cc", f"{TARGET}-gcc")
    config.environment["PATH"] = os.pathsep.join([str(OUTPUT / "bin"), config.environment["PATH"]])
    config.environment.update({name: value for name, value in os.environ.items() if name.startswith("WINE")})
    settings = {"COMPILER": RFLANG, "TARGET": TARGET, "LIBRARIES": LIBRARIES}
    config.environment.update({f"RFLANG_TEST_{name}": str(value) for name, value in settings.items()})
    config.substitutions.append(("%host_rflang", command(RFLANG)))
    # The host's libraries are of no use.
    config.available_features -= {"hdf5", "lapack", "libomp", "libomptarget", "mpich", "open-mpi", "gfortran"}
    config.available_features.add("emulated")
    config.available_features.update(name for name in ["libomp", "libsleef"] if any(LIBRARIES.glob(f"{name}*")))
