#pragma once

#include "llvm/IR/PassManager.h"

/// For x86-64 with libmvec. It runs after inlining and before vectorization.
struct WideVectorsPass : llvm::PassInfoMixin<WideVectorsPass> {
  llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &modules);
};
