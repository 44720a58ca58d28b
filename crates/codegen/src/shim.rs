//! The functions of the C++ shim, which are described in `shim/`.

#![allow(unsafe_code, reason = "declares foreign functions")]

use std::ffi::{CString, c_char, c_int, c_uint, c_void};
use std::marker::PhantomData;

use inkwell::llvm_sys::prelude::{LLVMContextRef, LLVMModuleRef, LLVMValueRef};
use inkwell::llvm_sys::target_machine::{LLVMTargetMachineRef, LLVMTargetRef};
use mlir_sys::{MlirAttribute, MlirDialectRegistry, MlirOperation, MlirPass, MlirPassManager};

/// Collects the pieces that the shim sends.
#[repr(C)]
pub struct Sink<'a> {
    state: *mut c_void,
    receive: unsafe extern "C" fn(*mut c_void, *const u8, usize),
    borrow: PhantomData<&'a mut ()>,
}

/// The result of `call`, and what it sent to the sink.
pub fn collect<T>(call: impl FnOnce(Sink<'_>) -> T) -> (T, Vec<Vec<u8>>) {
    unsafe extern "C" fn receive(state: *mut c_void, bytes: *const u8, length: usize) {
        if length > 0 {
            // SAFETY: `state` is the vector below, which outlives the sink, and the shim passes a valid range.
            unsafe { (*state.cast::<Vec<Vec<u8>>>()).push(std::slice::from_raw_parts(bytes, length).to_vec()) }
        }
    }
    let mut pieces = Vec::new();
    let result = call(Sink { state: (&raw mut pieces).cast(), receive, borrow: PhantomData });
    (result, pieces)
}

pub fn collect_text<T>(call: impl FnOnce(Sink<'_>) -> T) -> (T, Vec<String>) {
    let (result, pieces) = collect(call);
    (result, pieces.iter().map(|piece| String::from_utf8_lossy(piece).into_owned()).collect())
}

/// The text up to its first NUL, if it has one.
pub fn c_string(text: &str) -> CString {
    CString::new(text.split('\0').next().unwrap_or_default()).expect("no NUL is left")
}

/// The address of a plugin's `llvmGetPassPluginInfo`, which only the shim calls.
pub type PluginEntry = unsafe extern "C" fn();

pub type Report = unsafe extern "C" fn(*const c_void, c_int, *const c_char, c_uint, c_uint, *const c_char);

#[repr(C)]
pub struct Pipeline {
    pub level: c_int,
    pub lto: c_int,
    pub vectorize_loops: bool,
    pub vectorize_slp: bool,
    pub unroll_loops: bool,
    pub interchange_loops: bool,
    pub fuse_loops: bool,
    pub version_loops: bool,
    pub prefetch: bool,
    pub keeps_exceptions: bool,
    pub vector_library: c_int,
    pub is_library_portable: bool,
    pub log_passes: bool,
    pub generate_profile: bool,
    pub profile: *const c_char,
    pub plugins: *const PluginEntry,
    pub plugin_count: usize,
    /// The names of the runtime's `allocate`, `try_allocate`, `free` and `free_sized`.
    pub allocator: [*const c_char; 4],
}

unsafe extern "C" {
    pub fn rflang_configure_machine(machine: LLVMTargetMachineRef, vector_library: c_int);
    pub fn rflang_configure_layout(
        machine: LLVMTargetMachineRef,
        code_model: c_int,
        function_sections: bool,
        data_sections: bool,
        large_data_threshold: u64,
    );
    pub fn rflang_split_dwarf(machine: LLVMTargetMachineRef, file: *const c_char);
    pub fn rflang_emit_split(machine: LLVMTargetMachineRef, module: LLVMModuleRef, sink: Sink<'_>) -> bool;
    pub fn rflang_list_subtargets(target: LLVMTargetRef, triple: *const c_char, features: bool, sink: Sink<'_>);
    pub fn rflang_aarch64_features(architecture: *const c_char, sink: Sink<'_>) -> bool;
    pub fn rflang_riscv_features(architecture: *const c_char, sink: Sink<'_>) -> bool;

    fn rflang_pattern_matches(pattern: *const c_char, text: *const c_char) -> bool;
    fn rflang_substitute(pattern: *const c_char, replacement: *const c_char, text: *const c_char, sink: Sink<'_>);
    pub fn rflang_explain_bad_pattern(pattern: *const c_char, sink: Sink<'_>);
    pub fn rflang_handle_diagnostics(
        context: LLVMContextRef,
        state: *const c_void,
        report: Report,
        passed: *const c_char,
        missed: *const c_char,
        analysis: *const c_char,
    );
    pub fn rflang_set_module_flag(module: LLVMModuleRef, behavior: c_int, key: *const c_char, value: c_uint);
    pub fn rflang_keep(global: LLVMValueRef);
    pub fn rflang_retain(global: LLVMValueRef);
    pub fn rflang_run_at_startup(function: LLVMValueRef);
    pub fn rflang_read_lazily(context: LLVMContextRef, bytes: *const u8, length: usize) -> LLVMModuleRef;
    pub fn rflang_set_dso_local(global: LLVMValueRef);
    pub fn rflang_embed_bitcode(module: LLVMModuleRef, bytes: *const u8, length: usize);
    pub fn rflang_link_what_is_used(module: LLVMModuleRef, library: LLVMModuleRef);
    pub safe fn rflang_report_timings();
    pub fn rflang_write_thin_bitcode(module: LLVMModuleRef, sink: Sink<'_>);

    pub fn rflang_start_record(
        context: LLVMContextRef,
        passes: *const c_char,
        format: *const c_char,
        errors: Sink<'_>,
    ) -> *mut c_void;
    pub fn rflang_record_remark(
        context: LLVMContextRef,
        is_done: bool,
        pass: *const c_char,
        function: *const c_char,
        file: *const c_char,
        line: c_uint,
        column: c_uint,
        text: *const c_char,
    );
    pub fn rflang_end_record(context: LLVMContextRef, record: *mut c_void, sink: Sink<'_>);

    #[cfg(all(feature = "plugins", unix))]
    pub safe fn rflang_wanted_plugin_version() -> c_uint;
    #[cfg(all(feature = "plugins", unix))]
    pub fn rflang_plugin_version(entry: PluginEntry) -> c_uint;
    pub fn rflang_plugin_emits(
        entry: PluginEntry,
        module: LLVMModuleRef,
        machine: LLVMTargetMachineRef,
        assembly: bool,
        sink: Sink<'_>,
    ) -> bool;
    pub fn rflang_optimize(module: LLVMModuleRef, machine: LLVMTargetMachineRef, pipeline: &Pipeline);
    pub fn rflang_finish(
        module: LLVMModuleRef,
        machine: LLVMTargetMachineRef,
        keeps_exceptions: bool,
        is_for_linker: bool,
    );

    pub fn rflang_register_llvm_dialect(registry: MlirDialectRegistry);
    pub fn rflang_set_properties(operation: MlirOperation, dictionary: MlirAttribute) -> bool;
    pub fn rflang_di_common_block(
        scope: MlirAttribute,
        name: MlirAttribute,
        file: MlirAttribute,
        line: c_uint,
    ) -> MlirAttribute;
    pub fn rflang_di_global(
        scope: MlirAttribute,
        name: MlirAttribute,
        file: MlirAttribute,
        line: c_uint,
        ty: MlirAttribute,
        is_local: bool,
        expression: MlirAttribute,
    ) -> MlirAttribute;
    pub fn rflang_legalize_for_export() -> MlirPass;
    pub fn rflang_translate(
        module: MlirOperation,
        context: LLVMContextRef,
        name: *const c_char,
        verify: bool,
    ) -> LLVMModuleRef;
    pub safe fn rflang_register_mlir_options();
    pub fn rflang_apply_mlir_options(passes: MlirPassManager) -> bool;
    pub fn rflang_parse_options(count: c_int, arguments: *const *const c_char, errors: Sink<'_>) -> bool;

    #[cfg(feature = "mlir-input")]
    pub fn rflang_parse_mlir(
        context: mlir_sys::MlirContext,
        name: mlir_sys::MlirStringRef,
        text: mlir_sys::MlirStringRef,
    ) -> mlir_sys::MlirModule;
    #[cfg(feature = "mlir-input")]
    pub fn rflang_add_conversions(passes: MlirPassManager);
}

/// With LLVM's regular expressions.
pub fn pattern_matches(pattern: &str, text: &str) -> bool {
    let [pattern, text] = [pattern, text].map(c_string);
    // SAFETY: both outlive the call.
    unsafe { rflang_pattern_matches(pattern.as_ptr(), text.as_ptr()) }
}

/// Replaces the first match of such an expression.
pub fn substitute(pattern: &str, replacement: &str, text: &str) -> String {
    let [pattern, replacement, text] = [pattern, replacement, text].map(c_string);
    // SAFETY: they outlive the call.
    collect_text(|sink| unsafe { rflang_substitute(pattern.as_ptr(), replacement.as_ptr(), text.as_ptr(), sink) })
        .1
        .concat()
}
