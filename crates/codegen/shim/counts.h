#pragma once

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"

/// LLVM turns an integer that is only ever given one value into a flag, and
/// then cannot count a loop that runs up to it. It leaves alone a variable
/// whose first value it is told not to trust, which is always sound to say.
struct KeepCountsPass : llvm::PassInfoMixin<KeepCountsPass> {
  llvm::PreservedAnalyses run(llvm::Module &module,
                              llvm::ModuleAnalysisManager &) {
    for (llvm::GlobalVariable &variable : module.globals())
      if (variable.hasLocalLinkage() &&
          variable.getValueType()->isIntegerTy() &&
          any_of(variable.users(), llvm::IsaPred<llvm::StoreInst>) &&
          any_of(variable.users(), llvm::IsaPred<llvm::LoadInst>))
        variable.setExternallyInitialized(true);
    return llvm::PreservedAnalyses::all();
  }
};
