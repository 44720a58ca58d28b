	.file	"stored.f90"
	.text
	.globl	_QMstoredPperimeter
	.p2align	4
	.type	_QMstoredPperimeter,@function
_QMstoredPperimeter:
	.cfi_startproc
	movq	(%rdi), %rax
	movl	$1, %ecx
	subq	32(%rax), %rcx
	cvtsi2sdl	40(%rax), %xmm0
	movq	8(%rax), %rax
	mulsd	(%rax,%rcx,8), %xmm0
	retq
.Lfunc_end0:
	.size	_QMstoredPperimeter, .Lfunc_end0-_QMstoredPperimeter
	.cfi_endproc

	.section	.rodata.cst8,"aM",@progbits,8
	.p2align	3, 0x0
.LCPI1_0:
	.quad	0x3ff0000000000000
	.text
	.globl	_QMstoredPdescribe
	.p2align	4
	.type	_QMstoredPdescribe,@function
_QMstoredPdescribe:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	pushq	%r15
	.cfi_def_cfa_offset 24
	pushq	%r14
	.cfi_def_cfa_offset 32
	pushq	%r13
	.cfi_def_cfa_offset 40
	pushq	%r12
	.cfi_def_cfa_offset 48
	pushq	%rbx
	.cfi_def_cfa_offset 56
	subq	$72, %rsp
	.cfi_def_cfa_offset 128
	.cfi_offset %rbx, -56
	.cfi_offset %r12, -48
	.cfi_offset %r13, -40
	.cfi_offset %r14, -32
	.cfi_offset %r15, -24
	.cfi_offset %rbp, -16
	movq	%r8, 8(%rsp)
	movq	%rdx, %r12
	movq	%rdi, %rbx
	movq	(%rsi), %r14
	movq	8(%rsi), %r15
	movq	24(%rsi), %rbp
	incl	_QMstoredEcalls(%rip)
	testq	%rcx, %rcx
	je	.LBB1_1
	cvtsi2sdl	(%rcx), %xmm0
	jmp	.LBB1_3
.LBB1_1:
	movsd	.LCPI1_0(%rip), %xmm0
.LBB1_3:
	movsd	%xmm0, (%rsp)
	leaq	.L_QQro.1(%rip), %rcx
	leaq	.L_QQro.2(%rip), %r9
	leaq	52(%rsp), %rsi
	movl	$20, %edx
	movl	$8, %r8d
	movl	$1, %edi
	callq	rflang_io_begin_internal@PLT
	movq	%rax, %r13
	leaq	.L_QQro.3(%rip), %rdx
	movl	$5, %ecx
	movq	%rax, %rdi
	movl	$7, %esi
	callq	rflang_io_specify_text@PLT
	movq	%r13, %rdi
	movq	%r12, %rsi
	movq	8(%rsp), %rdx
	callq	rflang_io_output_text@PLT
	movq	%r14, 16(%rsp)
	movq	%r15, 24(%rsp)
	movabsq	$72058693569736227, %rax
	movq	%rax, 32(%rsp)
	movq	%rbp, 40(%rsp)
	leaq	16(%rsp), %rdi
	callq	*48(%rbp)
	mulsd	(%rsp), %xmm0
	movq	%r13, %rdi
	callq	rflang_io_output_real8@PLT
	movq	%r13, %rdi
	callq	rflang_io_end@PLT
	movl	$20, %esi
	leaq	52(%rsp), %r14
	movq	%r14, %rdi
	movl	$1, %edx
	callq	rflang_len_trim@PLT
	movq	%rax, %r15
	leaq	.L_QQro.4(%rip), %rsi
	movq	%rax, %rdi
	callq	rflang_allocate@PLT
	movq	%rax, (%rbx)
	movq	%r15, 8(%rbx)
	movabsq	$606930438712867, %rcx
	movq	%rcx, 16(%rbx)
	movq	%rax, %rdi
	movq	%r14, %rsi
	movq	%r15, %rdx
	callq	memcpy@PLT
	addq	$72, %rsp
	.cfi_def_cfa_offset 56
	popq	%rbx
	.cfi_def_cfa_offset 48
	popq	%r12
	.cfi_def_cfa_offset 40
	popq	%r13
	.cfi_def_cfa_offset 32
	popq	%r14
	.cfi_def_cfa_offset 24
	popq	%r15
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	retq
.Lfunc_end1:
	.size	_QMstoredPdescribe, .Lfunc_end1-_QMstoredPdescribe
	.cfi_endproc

	.globl	_QMstoredPends
	.p2align	4
	.type	_QMstoredPends,@function
_QMstoredPends:
	.cfi_startproc
	movslq	32(%rsi), %rax
	movq	(%rsi), %rcx
	movq	40(%rsi), %rdx
	shrq	$2, %rdx
	movl	(%rcx), %esi
	decq	%rax
	imulq	%rdx, %rax
	movl	(%rcx,%rax,4), %eax
	movl	%esi, (%rdi)
	movl	%eax, 4(%rdi)
	retq
.Lfunc_end2:
	.size	_QMstoredPends, .Lfunc_end2-_QMstoredPends
	.cfi_endproc

	.type	_QMstoredEcalls,@object
	.data
	.globl	_QMstoredEcalls
	.p2align	2, 0x0
_QMstoredEcalls:
	.long	40
	.size	_QMstoredEcalls, 4

	.type	.L_QQro.1,@object
	.section	.rodata.cst8,"aM",@progbits,8
.L_QQro.1:
	.ascii	"(a,f0.1)"
	.size	.L_QQro.1, 8

	.type	.L_QQro.2,@object
	.section	.rodata.str1.1,"aMS",@progbits,1
.L_QQro.2:
	.asciz	"stored.f90:27"
	.size	.L_QQro.2, 14

	.type	.L_QQro.3,@object
	.section	.rodata,"a",@progbits
.L_QQro.3:
	.ascii	"comma"
	.size	.L_QQro.3, 5

	.type	.L_QQro.4,@object
	.section	.rodata.str1.1,"aMS",@progbits,1
.L_QQro.4:
	.asciz	"stored.f90:28"
	.size	.L_QQro.4, 14

	.section	".note.GNU-stack","",@progbits
