// The attributes of debug information that MLIR's C interface has no constructor for.

#include "mlir/CAPI/IR.h"
#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"

using namespace mlir;
using namespace mlir::LLVM;

extern "C" MlirAttribute rflang_di_common_block(MlirAttribute scope, MlirAttribute name, MlirAttribute file,
                                                unsigned line) {
  return wrap(DICommonBlockAttr::get(unwrap(scope).getContext(), cast<DIScopeAttr>(unwrap(scope)), {},
                                     cast<StringAttr>(unwrap(name)), cast<DIFileAttr>(unwrap(file)), line));
}

extern "C" MlirAttribute rflang_di_global(MlirAttribute scope, MlirAttribute name, MlirAttribute file, unsigned line,
                                          MlirAttribute type, bool is_local, MlirAttribute expression) {
  MLIRContext *context = unwrap(scope).getContext();
  auto variable = DIGlobalVariableAttr::get(context, cast<DIScopeAttr>(unwrap(scope)), cast<StringAttr>(unwrap(name)),
                                            {}, cast<DIFileAttr>(unwrap(file)), line, cast<DITypeAttr>(unwrap(type)),
                                            is_local, /*isDefined=*/true, /*alignInBits=*/0);
  return wrap(DIGlobalVariableExpressionAttr::get(context, variable, cast<DIExpressionAttr>(unwrap(expression))));
}
