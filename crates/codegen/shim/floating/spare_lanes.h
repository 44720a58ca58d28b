#pragma once

#include "llvm/IR/Function.h"

/// The vectorizer of straight-line code computes lanes that it then throws away: it pads vectors, and for `[a + b,
/// c - d]` it makes two sums and two differences. This gives those lanes harmless operands.
void silence_spare_lanes(llvm::Function &function);
