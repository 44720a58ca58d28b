#pragma once

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"

/// LLVM turns an integer that is only ever given one value into a flag, and then cannot count a loop that runs up to
/// it. It leaves alone a variable whose first value it is told not to trust, which is always sound to say.
struct KeepCountsPass : llvm::PassInfoMixin<KeepCountsPass> {
  llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &) {
    for (llvm::Function &function : module)
      for (llvm::Instruction &instruction : instructions(function))
        if (auto *store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
            store && store->getValueOperand()->getType()->isIntegerTy())
          if (auto *variable =
                  llvm::dyn_cast<llvm::GlobalVariable>(store->getPointerOperand()->stripInBoundsConstantOffsets());
              variable && variable->hasLocalLinkage() && !variable->isConstant())
            variable->setExternallyInitialized(true);
    return llvm::PreservedAnalyses::all();
  }
};
