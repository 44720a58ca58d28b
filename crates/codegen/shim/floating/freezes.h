#pragma once

#include "llvm/IR/Function.h"

/// A `freeze` in the middle of a reduction hides it from the vectorizer. InstCombine moves one up to the inputs of an
/// ordinary instruction, but not of a constrained intrinsic. This catches up on that.
void freeze_inputs_instead(llvm::Function &function);
