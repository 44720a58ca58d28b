#pragma once

#include "llvm/Target/TargetMachine.h"

/// The back end, and a linker that optimises, would hoist operations out of conditions and fill the unused lanes of a
/// register with anything. This hands them constrained intrinsics, and first does what they only do for instructions.
void constrain_for_back_end(llvm::Module &module, llvm::TargetMachine &machine, bool keeps_exceptions,
                            bool is_for_linker);
