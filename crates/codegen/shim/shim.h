// What the C interfaces of LLVM and MLIR lack. `src/shim.rs` declares the same for Rust.

#pragma once

#include "llvm/ADT/StringRef.h"

#include <cstddef>

/// Hands pieces of text or bytes to Rust.
struct Sink {
  void *state;
  void (*receive)(void *state, const char *bytes, size_t length);

  void operator()(llvm::StringRef text) const { receive(state, text.data(), text.size()); }
};

enum class Lto : int { None, Full, Thin };
