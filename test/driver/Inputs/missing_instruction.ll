define <2 x i64> @encrypt(<2 x i64> %state) {
  %next = call <2 x i64> @llvm.x86.aesni.aesenc(<2 x i64> %state, <2 x i64> %state)
  ret <2 x i64> %next
}
