// LLVM has no extension point on either side of its vectorizers, but it reports each pass before and after it runs.

#pragma once

#include "llvm/IR/Function.h"
#include "llvm/IR/PassInstrumentation.h"

/// The steps may change the function, and must then invalidate its analyses themselves.
template <typename FunctionPass>
void run_around(llvm::PassInstrumentationCallbacks &callbacks, std::function<void(llvm::Function &)> before,
                std::function<void(llvm::Function &)> after) {
  auto function_of = [](const llvm::Any &unit) {
    return const_cast<llvm::Function *>(llvm::any_cast<const llvm::Function *>(unit));
  };
  callbacks.registerBeforeNonSkippedPassCallback([=](llvm::StringRef pass, llvm::Any unit) {
    if (pass == FunctionPass::name())
      before(*function_of(unit));
  });
  callbacks.registerAfterPassCallback([=](llvm::StringRef pass, llvm::Any unit, const llvm::PreservedAnalyses &) {
    if (pass == FunctionPass::name())
      after(*function_of(unit));
  });
}
