; The primitives of `abi::device` for libomptarget's host plugin, where one thread runs those of the grid in turn.

@teams = internal thread_local global i64 0
@threads = internal thread_local global i64 0
@number = internal thread_local global i64 0
@position = internal thread_local global i64 0
@level = internal thread_local global i32 0
; Above the variables of the kernel, on the stack.
@top = internal thread_local global ptr null

@line = private constant [4 x i8] c"%s\0A\00"

declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @clock_gettime(i32, ptr)
declare i32 @dprintf(i32, ptr, ...)
declare void @exit(i32) noreturn

define i64 @rflang2_device_turns(i64 %size) {
  ret i64 %size
}

define void @rflang2_device_begin(i64 %teams, i64 %threads, i64 %number, i64 %turn) alwaysinline {
  store i64 %teams, ptr @teams
  store i64 %threads, ptr @threads
  store i64 %number, ptr @number
  store i64 %turn, ptr @position
  store i32 0, ptr @level
  %top = call ptr @llvm.frameaddress.p0(i32 0)
  store ptr %top, ptr @top
  ret void
}

define i64 @rflang2_device_teams() {
  %teams = load i64, ptr @teams
  ret i64 %teams
}

define i64 @rflang2_device_threads() {
  %threads = load i64, ptr @threads
  ret i64 %threads
}

define i64 @rflang2_device_position() {
  %position = load i64, ptr @position
  ret i64 %position
}

define i64 @rflang2_device_number() {
  %number = load i64, ptr @number
  ret i64 %number
}

define i32 @rflang2_device_nest(i32 %change) {
  %old = load i32, ptr @level
  %new = add i32 %old, %change
  store i32 %new, ptr @level
  ret i32 %new
}

; Any answer would do for such an address. This one has the same code run as on a GPU.
define i32 @rflang2_device_is_local(ptr %address) {
  %top = load ptr, ptr @top
  %bottom = call ptr @llvm.stacksave.p0()
  %is_below = icmp ult ptr %address, %top
  %is_above = icmp uge ptr %address, %bottom
  %is_local = and i1 %is_below, %is_above
  %answer = zext i1 %is_local to i32
  ret i32 %answer
}

define void @rflang2_device_fence() {
  fence seq_cst
  ret void
}

define double @rflang2_device_seconds() {
  %time = alloca [2 x i64]
  ; CLOCK_MONOTONIC
  call i32 @clock_gettime(i32 1, ptr %time)
  %rest.address = getelementptr i64, ptr %time, i64 1
  %whole = load i64, ptr %time
  %rest = load i64, ptr %rest.address
  %whole.real = sitofp i64 %whole to double
  %rest.real = sitofp i64 %rest to double
  %fraction = fmul double %rest.real, 1.0e-9
  %seconds = fadd double %whole.real, %fraction
  ret double %seconds
}

define ptr @rflang2_device_take(i64 %bytes) {
  %memory = call ptr @malloc(i64 %bytes)
  ret ptr %memory
}

define void @rflang2_device_give(ptr %memory) {
  call void @free(ptr %memory)
  ret void
}

define void @rflang2_device_abort(ptr %message, i32 %status) noreturn {
  call i32 (i32, ptr, ...) @dprintf(i32 2, ptr @line, ptr %message)
  call void @exit(i32 %status)
  unreachable
}
