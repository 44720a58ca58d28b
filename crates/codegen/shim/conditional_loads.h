// In `if (x(i) > 0) y(i) = a * x(i)`, the dummy argument `a` must not be loaded before the loop: if no element needs
// it, the caller may have passed anything. But the vectorizer refuses a loop with such a load. So it is shown the load
// before the loop, and afterwards the load goes back in, to read zeros whenever no lane needs the value.

#pragma once

#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/PassManager.h"

void vectorize_conditional_loads(llvm::PassInstrumentationCallbacks &callbacks,
                                 llvm::FunctionAnalysisManager &analyses);
