#pragma once

#include "llvm/IR/Function.h"

/// A `freeze` hides a reduction from the vectorizer, and changes the width of a mask. InstCombine moves one up to the
/// inputs of an ordinary instruction, but not of a constrained intrinsic. This catches up on that.
void freeze_inputs_instead(llvm::Function &function);
