// MLIR without "register everything", which would link every dialect; and the option parser of LLVM and MLIR.

#include "shim.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Pass.h"
#include "mlir/Dialect/LLVMIR/Transforms/LegalizeForExport.h"
#include "mlir/IR/AsmState.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/OpenMP/OpenMPToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"

extern "C" void rflang_register_llvm_dialect(MlirDialectRegistry registry) {
  mlir::registerBuiltinDialectTranslation(*unwrap(registry));
  mlir::registerLLVMDialectTranslation(*unwrap(registry));
  mlir::registerOpenMPDialectTranslation(*unwrap(registry));
}

/// Sets the properties that are not attributes, such as `nsw` and `inbounds`, along with all the others.
extern "C" bool rflang_set_properties(MlirOperation handle, MlirAttribute dictionary) {
  mlir::Operation *operation = unwrap(handle);
  return succeeded(operation->setPropertiesFromAttribute(unwrap(dictionary), [&] { return operation->emitError(); }));
}

extern "C" MlirPass rflang_legalize_for_export() {
  return wrap(mlir::LLVM::createLLVMLegalizeForExportPass().release());
}

/// Unlike the C interface, it can skip LLVM's verifier.
extern "C" LLVMModuleRef rflang_translate(MlirOperation module, LLVMContextRef context, const char *name, bool verify) {
  return llvm::wrap(mlir::translateModuleToLLVMIR(unwrap(module), *llvm::unwrap(context), name, !verify).release());
}

extern "C" void rflang_register_mlir_options() {
  mlir::registerMLIRContextCLOptions();
  mlir::registerAsmPrinterCLOptions();
  mlir::registerPassManagerCLOptions();
}

extern "C" bool rflang_apply_mlir_options(MlirPassManager passes) {
  return succeeded(mlir::applyPassManagerCLOptions(*unwrap(passes)));
}

extern "C" bool rflang_parse_options(int count, const char *const *arguments, Sink errors) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  bool parsed = llvm::cl::ParseCommandLineOptions(count, arguments, "", &stream);
  errors(text);
  return parsed;
}
