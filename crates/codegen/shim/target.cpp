// Target machines, their processors and their architectures.

#include "shim.h"

#include "llvm-c/TargetMachine.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/AArch64TargetParser.h"
#include "llvm/TargetParser/RISCVISAInfo.h"

using namespace llvm;

/// `vector_library` is a value of `llvm::VectorLibrary`.
extern "C" void rflang_configure_machine(LLVMTargetMachineRef handle, int vector_library) {
  auto *machine = reinterpret_cast<TargetMachine *>(handle);
  machine->Options.UseInitArray = true;
  // On AArch64 a program could otherwise have only 16 MiB of THREADPRIVATE data.
  machine->Options.TLSSize = 32;
  // GNU as takes a directory in `.file` only for DWARF 5.
  machine->Options.MCOptions.MCUseDwarfDirectory = MCTargetOptions::DisableDwarfDirectory;
  // On x86 the back end would call functions whose registers the caller lacks. `vector_math.cpp` does its work.
  if (!machine->getTargetTriple().isX86())
    machine->Options.VecLib = static_cast<VectorLibrary>(vector_library);
}

/// `code_model` is a value of `llvm::CodeModel::Model`. The small one leaves the target's default in place.
extern "C" void rflang_configure_layout(LLVMTargetMachineRef handle, int code_model, bool function_sections,
                                        bool data_sections, uint64_t large_data_threshold) {
  auto *machine = reinterpret_cast<TargetMachine *>(handle);
  machine->Options.FunctionSections = function_sections;
  machine->Options.DataSections = data_sections;
  if (code_model != CodeModel::Small)
    machine->setCodeModel(static_cast<CodeModel::Model>(code_model));
  machine->setLargeDataThreshold(large_data_threshold);
}

extern "C" void rflang_split_dwarf(LLVMTargetMachineRef handle, const char *file) {
  reinterpret_cast<TargetMachine *>(handle)->Options.MCOptions.SplitDwarfFile = file;
}

/// Sends the object, and then the debug information that is split from it. Neither is empty.
extern "C" bool rflang_emit_split(LLVMTargetMachineRef handle, LLVMModuleRef module, Sink sink) {
  SmallString<0> object, dwo;
  raw_svector_ostream object_stream(object), dwo_stream(dwo);
  legacy::PassManager passes;
  auto *machine = reinterpret_cast<TargetMachine *>(handle);
  if (machine->addPassesToEmitFile(passes, object_stream, &dwo_stream, CodeGenFileType::ObjectFile))
    return false;
  passes.run(*unwrap(module));
  sink(object);
  sink(dwo);
  return true;
}

/// Lists the features of a back end, or else its processors.
extern "C" void rflang_list_subtargets(LLVMTargetRef handle, const char *triple, bool features, Sink sink) {
  auto *target = reinterpret_cast<const Target *>(handle);
  std::unique_ptr<MCSubtargetInfo> info(target->createMCSubtargetInfo(Triple(triple), "", ""));
  if (features) {
    for (const SubtargetFeatureKV &feature : info->getAllProcessorFeatures())
      sink(feature.Key);
  } else if (Triple(triple).isAArch64()) {
    // The back end's own table lacks the aliases, such as `apple-m1`.
    SmallVector<StringRef> processors;
    AArch64::fillValidCPUArchList(processors);
    for_each(processors, sink);
  } else {
    for (const SubtargetSubTypeKV &processor : info->getAllProcessorDescriptions())
      sink(processor.Key);
  }
}

extern "C" bool rflang_aarch64_features(const char *architecture, Sink sink) {
  SmallVector<StringRef> parts;
  StringRef(architecture).split(parts, '+');
  const AArch64::ArchInfo *base = AArch64::parseArch(parts.front());
  if (!base)
    return false;
  AArch64::ExtensionSet extensions;
  extensions.addArchDefaults(*base);
  for (StringRef modifier : drop_begin(parts))
    if (!extensions.parseModifier(modifier))
      return false;
  std::vector<StringRef> features;
  extensions.toLLVMFeatureList(features);
  for_each(features, sink);
  return true;
}

extern "C" bool rflang_riscv_features(const char *architecture, Sink sink) {
  auto info = RISCVISAInfo::parseArchString(architecture, /*EnableExperimentalExtension=*/false);
  if (!info) {
    consumeError(info.takeError());
    return false;
  }
  for_each((*info)->toFeatures(), sink);
  return true;
}
