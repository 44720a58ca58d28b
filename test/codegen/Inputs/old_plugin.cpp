// A plugin for the first version of LLVM's interface.

struct Info {
  unsigned version;
  const char *name, *release;
  void (*register_callbacks)(void *);
};

extern "C" Info llvmGetPassPluginInfo() { return {1, "old", "1", nullptr}; }
