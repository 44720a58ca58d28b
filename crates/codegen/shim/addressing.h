// LLVM's back end searches for the cheapest addressing in every loop, and that takes a fifth of all compile time. Most
// of those loops run a few iterations that vectors have left over, where the search buys only a longer start. So the
// back end is told to leave it out, and it is run here for the other loops.

#pragma once

#include "llvm/Passes/PassBuilder.h"

/// Marks each loop that the vectorizer has left behind.
void mark_remainders(llvm::PassInstrumentationCallbacks &callbacks, llvm::FunctionAnalysisManager &analyses);

/// Whether it only runs the few iterations that a vector loop leaves over.
bool is_remainder(const llvm::Loop &loop);

void reduce_strength(llvm::Module &module, llvm::TargetMachine &machine);
