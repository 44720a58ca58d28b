target triple = "nvptx64-nvidia-gpulibs"

define float @__nv_sinf(float %x) {
  %sine = call float @llvm.nvvm.sin.approx.f(float %x)
  ret float %sine
}

define float @__nv_unused(float %x) {
  ret float %x
}
