!rflang-module v2 274 00000000e3adb819
!module 127 v1_library-middle non_intrinsic 2891bca361ee9956 v2 beside
!kinds 4 4 8 4 4
!extends v1_library non_intrinsic 8d731855c6275b3d
!: other offset
INTEGER, PARAMETER :: offset = 10 * margin
!exports 64
!public v1_library-middle non_intrinsic 2891bca361ee9956 offset
