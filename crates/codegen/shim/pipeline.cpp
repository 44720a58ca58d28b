// LLVM's optimisation pipeline, with plugins, profiles and a vector library.

#include "addressing.h"
#include "base_cases.h"
#include "complex_pairs.h"
#include "conditional_loads.h"
#include "counts.h"
#include "floating/back_end.h"
#include "floating/environment.h"
#include "iteration_order.h"
#include "loop_hints.h"
#include "mingw_quadruple.h"
#include "prefetch.h"
#include "rare_branches.h"
#include "recurrences.h"
#include "shim.h"
#include "vector_math.h"
#include "wide_vectors.h"

#include "llvm-c/TargetMachine.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"

#include <mutex>

using namespace llvm;

using PluginEntry = PassPluginLibraryInfo (*)();

/// The names of the runtime's functions.
struct Allocator {
  const char *allocate, *try_allocate, *free, *free_sized;
};

struct Pipeline {
  /// 0 to 3, then 4 for `-Os` and 5 for `-Oz`.
  int level;
  Lto lto;
  bool vectorize_loops, vectorize_slp, unroll_loops, interchange_loops, fuse_loops, version_loops, prefetch;
  /// Raise no floating-point exception that the program does not.
  bool keeps_exceptions;
  /// A value of `llvm::VectorLibrary`.
  int vector_library;
  /// Of glibc's vector functions, only those that all its versions have may be called.
  bool is_library_portable;
  bool log_passes;
  bool generate_profile;
  /// The profile to write or to read, or null.
  const char *profile;
  const PluginEntry *plugins;
  size_t plugin_count;
  Allocator allocator;
};

extern "C" unsigned rflang_wanted_plugin_version() { return LLVM_PLUGIN_API_VERSION; }

extern "C" unsigned rflang_plugin_version(PluginEntry entry) { return entry().APIVersion; }

/// Whether the plugin wrote the output itself, in place of the back end.
extern "C" bool rflang_plugin_emits(PluginEntry entry, LLVMModuleRef module, LLVMTargetMachineRef machine,
                                    bool assembly, Sink sink) {
  SmallString<0> bytes;
  raw_svector_ostream stream(bytes);
  auto type = assembly ? CodeGenFileType::AssemblyFile : CodeGenFileType::ObjectFile;
  auto callback = entry().PreCodeGenCallback;
  if (!callback || !callback(*unwrap(module), *reinterpret_cast<TargetMachine *>(machine), type, stream))
    return false;
  sink(bytes);
  return true;
}

/// For what LLVM has no other setting. `-mllvm` comes first.
static void set_default(StringRef name, StringRef value) {
  cl::Option *option = cl::getRegisteredOptions().lookup(name);
  // Right results depend on some of them.
  if (!option)
    reportFatalInternalError("LLVM has no option " + name);
  if (!option->getNumOccurrences())
    option->addOccurrence(0, name, value);
}

/// The settings hold for the whole process, whose jobs all have the same options.
static void tune(const Pipeline &pipeline, const Triple &triple) {
  // Two columns of a matrix are apart, but a test for all the columns at once would always fail.
  set_default("hoist-runtime-checks", "false");
  // More would seldom be faster, and would need a second vector loop for what is left over.
  if (triple.isX86()) {
    set_default("force-target-max-vector-interleave", "2");
    // The rest of a loop is vectorized, and its sum takes the lanes one by one. AArch64 does that unasked.
    set_default("force-ordered-reductions", "true");
    set_default("disable-lsr", "true");
    // A short loop that straddles two blocks of decoded instructions takes up to a fifth longer.
    set_default("x86-experimental-pref-innermost-loop-alignment", "5");
  }
  // At -O3 LLVM would write out longer loops whether or not they are hot, and their values crowd the registers.
  set_default("unroll-threshold-aggressive", "150");
  // Arguments go by address or in descriptors, which makes a procedure look longer than it is once inlined. So each
  // gets the limit of a C function that is declared inline. Setting that would switch off the one for cold procedures.
  if (pipeline.level == 2 || pipeline.level == 3) {
    set_default("inline-threshold", "325");
    set_default("inlinecold-threshold", "45");
  }
  // A directive that asks for vectors gives no leave to reorder a sum.
  set_default("hints-allow-reordering", "false");
  // LLVM 22 subtracts the partial results of an unrolled `s = s - a(i)` from each other. Some processors ask for this.
  set_default("unroll-add-parallel-reductions", "false");
  if (!pipeline.version_loops)
    set_default("enable-mem-access-versioning", "false");
  if (pipeline.keeps_exceptions) {
    // Both would compute lanes beyond the end of a loop.
    set_default("force-tail-folding-style", "none");
    set_default("enable-early-exit-vectorization", "false");
    // A copy would become a product with one or a sum with zero, which signals for a signaling NaN.
    set_default("slp-copyable-elements", "false");
  }
}

/// Tells the optimiser that the runtime's allocator is like `malloc` and `free`.
static void describe_allocator(Module &module, const Allocator &names) {
  auto describe = [&](StringRef name, MemoryEffects effects, AllocFnKind kind) {
    Function *function = module.getFunction(name);
    if (!function || !function->isDeclaration() || function->arg_empty())
      return;
    function->setMemoryEffects(effects | MemoryEffects::inaccessibleMemOnly());
    function->setWillReturn();
    if (kind == AllocFnKind::Unknown)
      return;
    function->addFnAttr("alloc-family", "rflang");
    function->addFnAttr(Attribute::getWithAllocKind(module.getContext(), kind));
    if (kind == AllocFnKind::Free) {
      function->addParamAttr(0, Attribute::AllocatedPointer);
      function->addParamAttr(0, Attribute::getWithCaptureInfo(module.getContext(), CaptureInfo::none()));
    } else {
      function->addRetAttr(Attribute::NonNull);
    }
  };
  describe(names.allocate, MemoryEffects::argMemOnly(ModRefInfo::Ref), AllocFnKind::Alloc | AllocFnKind::Uninitialized);
  // ALLOCATE must report a failure even if the storage is never used.
  describe(names.try_allocate, MemoryEffects::none(), AllocFnKind::Unknown);
  for (const char *name : {names.free, names.free_sized})
    describe(name, MemoryEffects::argMemOnly(), AllocFnKind::Free);
}

static void add_own_passes(PassBuilder &builder, const Pipeline &pipeline, const Triple &triple) {
  if (!pipeline.vectorize_loops || pipeline.level < 2 || triple.isGPU())
    return;
  bool is_x86 = triple.isX86();
  bool prefetches = is_x86 && pipeline.prefetch;
  bool has_versions = triple.getArch() == Triple::x86_64 && triple.isOSLinux();
  builder.registerPipelineEarlySimplificationEPCallback(
      [](ModulePassManager &passes, OptimizationLevel, ThinOrFullLTOPhase) { passes.addPass(KeepCountsPass()); });
  builder.registerOptimizerEarlyEPCallback([=](ModulePassManager &passes, OptimizationLevel level, ThinOrFullLTOPhase) {
    passes.addPass(BaseCasesPass());
    passes.addPass(createModuleToFunctionPassAdaptor(LoopSimplifyPass()));
    passes.addPass(createModuleToFunctionPassAdaptor(RelaxPass(RelaxPass::ForLoopPasses)));
    passes.addPass(createModuleToFunctionPassAdaptor(LoopHintsPass()));
    if (is_x86)
      passes.addPass(AvoidGathersPass());
    if (has_versions)
      passes.addPass(WidenPass(level == OptimizationLevel::O3));
    passes.addPass(createModuleToFunctionPassAdaptor(ConstrainPass()));
  });
  builder.registerVectorizerStartEPCallback([](FunctionPassManager &passes, OptimizationLevel) {
    passes.addPass(RecurrencesPass());
    passes.addPass(ComplexPairsPass());
  });
  builder.registerOptimizerLastEPCallback([=](ModulePassManager &passes, OptimizationLevel, ThinOrFullLTOPhase) {
    passes.addPass(createModuleToFunctionPassAdaptor(RareBranchesPass()));
    if (has_versions)
      passes.addPass(DispatchPass());
    if (prefetches)
      passes.addPass(createModuleToFunctionPassAdaptor(PrefetchPass()));
  });
}

static ModulePassManager build_passes(PassBuilder &builder, const Pipeline &pipeline) {
  using Level = OptimizationLevel;
  const Level levels[] = {Level::O0, Level::O1, Level::O2, Level::O3, Level::Os, Level::Oz};
  Level level = levels[pipeline.level];
  if (pipeline.lto == Lto::None)
    return builder.buildPerModuleDefaultPipeline(level);
  // Also for a thin link, whose own preparation would leave loops to the linker, which lacks our passes.
  return builder.buildLTOPreLinkDefaultPipeline(level);
}

/// In the form that `opt -passes=` takes. Our own passes, which it does not have, go by the names of their classes.
static void print_pipeline(ModulePassManager &passes, PassInstrumentationCallbacks &callbacks) {
  passes.printPipeline(outs(), [&](StringRef type) {
    StringRef name = callbacks.getPassNameForClassName(type);
    return name.empty() ? type : name;
  });
  outs() << "\n";
  outs().flush();
}

extern "C" void rflang_optimize(LLVMModuleRef module_handle, LLVMTargetMachineRef machine_handle,
                                const Pipeline &pipeline) {
  Module &module = *unwrap(module_handle);
  auto *machine = reinterpret_cast<TargetMachine *>(machine_handle);

  static std::once_flag tuned;
  std::call_once(tuned, tune, pipeline, module.getTargetTriple());
  if (pipeline.level > 0)
    describe_allocator(module, pipeline.allocator);

  PipelineTuningOptions tuning;
  tuning.LoopVectorization = pipeline.vectorize_loops;
  tuning.SLPVectorization = pipeline.vectorize_slp;
  tuning.LoopUnrolling = tuning.LoopInterleaving = pipeline.unroll_loops;
  tuning.LoopInterchange = pipeline.interchange_loops;
  tuning.LoopFusion = pipeline.fuse_loops;

  std::optional<PGOOptions> profile;
  if (pipeline.profile)
    profile.emplace(pipeline.profile, "", "", "", pipeline.generate_profile ? PGOOptions::IRInstr : PGOOptions::IRUse);

  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager cycles;
  ModuleAnalysisManager modules;
  PassInstrumentationCallbacks callbacks;
  StandardInstrumentations instrumentations(module.getContext(), pipeline.log_passes);
  instrumentations.registerCallbacks(callbacks, &modules);

  // It finds few loads that GVN has not, and asks again about every pair of addresses in every loop.
  callbacks.registerShouldRunOptionalPassCallback(
      [](StringRef pass, Any) { return pass != "LoopLoadEliminationPass"; });

  PassBuilder builder(machine, tuning, profile, &callbacks);
  const Triple &triple = module.getTargetTriple();
  bool protects_environment = pipeline.level > 0 && !triple.isGPU();
  if (protects_environment) {
    vectorize_conditional_loads(callbacks, functions);
    protect_environment(builder, callbacks, functions, pipeline.lto != Lto::None);
    mark_remainders(callbacks, functions);
  }
  add_own_passes(builder, pipeline, triple);
  // At any level, since a directive may ask for vectors.
  builder.registerVectorizerStartEPCallback(
      [](FunctionPassManager &passes, OptimizationLevel) { passes.addPass(IterationOrderPass()); });
  if (pipeline.level > 0 && triple.isX86() && VectorLibrary(pipeline.vector_library) != VectorLibrary::NoLibrary)
    builder.registerOptimizerLastEPCallback([=](ModulePassManager &passes, OptimizationLevel, ThinOrFullLTOPhase) {
      passes.addPass(FitVectorCallsPass(*machine));
    });
  for (PluginEntry entry : ArrayRef(pipeline.plugins, pipeline.plugin_count))
    if (auto register_callbacks = entry().RegisterPassBuilderCallbacks)
      register_callbacks(builder);
  // After the plugins, so that a pass at the start of the pipeline sees ordinary instructions.
  if (protects_environment)
    choose_protected_functions(builder, pipeline.keeps_exceptions);

  TargetLibraryInfoImpl library =
      library_of(triple, VectorLibrary(pipeline.vector_library), pipeline.is_library_portable);
  functions.registerPass([&] { return TargetLibraryAnalysis(library); });
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(cycles);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, cycles, modules);

  ModulePassManager passes = build_passes(builder, pipeline);
  if (PrintPipelinePasses)
    print_pipeline(passes, callbacks);
  passes.run(module, modules);
  if (protects_environment)
    release_environment(module);
}

/// The last step before the back end, or before the bitcode for a linker that optimises. Reports errors as diagnostics.
extern "C" void rflang_finish(LLVMModuleRef module_handle, LLVMTargetMachineRef machine_handle, bool keeps_exceptions,
                              bool is_for_linker) {
  Module &module = *unwrap(module_handle);
  auto &machine = *reinterpret_cast<TargetMachine *>(machine_handle);
  verify_vector_calls(module, machine);
  if (module.getTargetTriple().isWindowsGNUEnvironment() && module.getTargetTriple().isX86())
    call_for_quadruple_results(module);
  if (!module.getTargetTriple().isGPU())
    constrain_for_back_end(module, machine, keeps_exceptions, is_for_linker);
  // Only now, since it simplifies loops, and that hoists ordinary operations past their exits.
  if (module.getTargetTriple().isX86() && !is_for_linker && machine.getOptLevel() != CodeGenOptLevel::None)
    reduce_strength(module, machine);
}
