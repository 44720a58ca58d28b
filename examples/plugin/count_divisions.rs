//! A pass plugin in Rust, which prints how many floating-point divisions each function has left for the back end.
//! docs/plugins.md tells how to build and use it.

use std::ffi::{c_char, c_int, c_void};
use std::iter::successors;
use std::ptr::NonNull;

/// Anything of LLVM's, which its C interface hands out by address.
type Handle = NonNull<c_void>;

/// `LLVMFDiv` in `llvm-c/Core.h`.
const DIVISION: c_int = 16;

// The compiler's executable defines these, so the plugin links to no library.
unsafe extern "C" {
    fn LLVMGetFirstFunction(module: Handle) -> Option<Handle>;
    fn LLVMGetNextFunction(function: Handle) -> Option<Handle>;
    fn LLVMGetFirstBasicBlock(function: Handle) -> Option<Handle>;
    fn LLVMGetNextBasicBlock(block: Handle) -> Option<Handle>;
    fn LLVMGetFirstInstruction(block: Handle) -> Option<Handle>;
    fn LLVMGetNextInstruction(instruction: Handle) -> Option<Handle>;
    fn LLVMGetInstructionOpcode(instruction: Handle) -> c_int;
    fn LLVMIsDeclaration(global: Handle) -> c_int;
    fn LLVMGetValueName2(value: Handle, length: &mut usize) -> *const u8;
}

/// `PassPluginLibraryInfo` in `llvm/Plugins/PassPlugin.h`.
#[repr(C)]
pub struct PluginInfo {
    interface_version: u32,
    name: *const c_char,
    version: *const c_char,
    register_with_pass_builder: Option<extern "C" fn(builder: Handle)>,
    before_code_generation: Option<unsafe extern "C" fn(Handle, Handle, c_int, Handle) -> bool>,
}

#[unsafe(export_name = "llvmGetPassPluginInfo")]
pub extern "C" fn plugin_info() -> PluginInfo {
    PluginInfo {
        interface_version: 2,
        name: c"count-divisions".as_ptr(),
        version: c"1".as_ptr(),
        register_with_pass_builder: None,
        before_code_generation: Some(run),
    }
}

/// Returns false, which leaves the generation of code to the compiler.
unsafe extern "C" fn run(module: Handle, _machine: Handle, _file_type: c_int, _output: Handle) -> bool {
    // SAFETY: the compiler lends the module for this call, and nothing changes it meanwhile.
    unsafe {
        let functions = successors(LLVMGetFirstFunction(module), |&it| LLVMGetNextFunction(it));
        for function in functions.filter(|&it| LLVMIsDeclaration(it) == 0) {
            let blocks = successors(LLVMGetFirstBasicBlock(function), |&it| LLVMGetNextBasicBlock(it));
            let instructions =
                blocks.flat_map(|it| successors(LLVMGetFirstInstruction(it), |&it| LLVMGetNextInstruction(it)));
            let divisions = instructions.filter(|&it| LLVMGetInstructionOpcode(it) == DIVISION).count();
            let mut length = 0;
            let name = LLVMGetValueName2(function, &mut length);
            eprintln!("{}: {divisions} divisions", String::from_utf8_lossy(std::slice::from_raw_parts(name, length)));
        }
    }
    false
}
