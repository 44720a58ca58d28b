; The primitives of `abi::device` for NVIDIA's GPUs, where each thread of the grid is one of the GPU's.

; Each thread stores these before it reads them, and all store the same values. So none waits for another.
@teams = internal addrspace(3) global i64 poison
@threads = internal addrspace(3) global i64 poison
@number = internal addrspace(3) global i64 poison
; One for each thread of a block.
@levels = internal addrspace(3) global [256 x i32] poison

; How often storage has been given back.
@returns = internal addrspace(1) global i64 0

@nowhere = private constant [7 x i8] c"device\00"

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @__assertfail(ptr, ptr, i32, ptr, i64)

define internal ptr addrspace(3) @level() {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %level = getelementptr inbounds i32, ptr addrspace(3) @levels, i32 %lane
  ret ptr addrspace(3) %level
}

define i64 @rflang2_device_position() {
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %width = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %block.wide = zext i32 %block to i64
  %width.wide = zext i32 %width to i64
  %lane.wide = zext i32 %lane to i64
  %before = mul nuw nsw i64 %block.wide, %width.wide
  %position = add nuw nsw i64 %before, %lane.wide
  ret i64 %position
}

; The last block may have threads to spare.
define i64 @rflang2_device_turns(i64 %size) {
  %position = call i64 @rflang2_device_position()
  %is_wanted = icmp slt i64 %position, %size
  %turns = zext i1 %is_wanted to i64
  ret i64 %turns
}

define void @rflang2_device_begin(i64 %teams, i64 %threads, i64 %number, i64 %turn) {
  store i64 %teams, ptr addrspace(3) @teams
  store i64 %threads, ptr addrspace(3) @threads
  store i64 %number, ptr addrspace(3) @number
  %level = call ptr addrspace(3) @level()
  store i32 0, ptr addrspace(3) %level
  ret void
}

define i64 @rflang2_device_teams() {
  %teams = load i64, ptr addrspace(3) @teams
  ret i64 %teams
}

define i64 @rflang2_device_threads() {
  %threads = load i64, ptr addrspace(3) @threads
  ret i64 %threads
}

define i64 @rflang2_device_number() {
  %number = load i64, ptr addrspace(3) @number
  ret i64 %number
}

define i32 @rflang2_device_nest(i32 %change) {
  %level = call ptr addrspace(3) @level()
  %old = load i32, ptr addrspace(3) %level
  %new = add i32 %old, %change
  store i32 %new, ptr addrspace(3) %level
  ret i32 %new
}

define i32 @rflang2_device_is_local(ptr %address) {
  %is_local = call i1 @llvm.nvvm.isspacep.local(ptr %address)
  %answer = zext i1 %is_local to i32
  ret i32 %answer
}

define void @rflang2_device_fence() {
  fence seq_cst
  ret void
}

define double @rflang2_device_seconds() {
  %nanoseconds = call i64 @llvm.nvvm.read.ptx.sreg.globaltimer()
  %real = uitofp i64 %nanoseconds to double
  %seconds = fmul double %real, 1.0e-9
  ret double %seconds
}

; The heap may have room for only some of the threads at a time. So one waits for as long as others give storage back.
define ptr @rflang2_device_take(i64 %bytes) {
entry:
  br label %attempt
attempt:
  %known = phi i64 [ -1, %entry ], [ %returns, %wait ]
  %idle = phi i32 [ 0, %entry ], [ %idle.next, %wait ]
  %memory = call ptr @malloc(i64 %bytes)
  %has_memory = icmp ne ptr %memory, null
  ; About a second.
  %is_hopeless = icmp eq i32 %idle, 10000
  %is_over = or i1 %has_memory, %is_hopeless
  br i1 %is_over, label %end, label %wait
wait:
  call void @llvm.nvvm.nanosleep(i32 100000)
  %returns = load volatile i64, ptr addrspace(1) @returns
  %is_same = icmp eq i64 %returns, %known
  %idle.more = add i32 %idle, 1
  %idle.next = select i1 %is_same, i32 %idle.more, i32 0
  br label %attempt
end:
  ret ptr %memory
}

define void @rflang2_device_give(ptr %memory) {
  call void @free(ptr %memory)
  atomicrmw add ptr addrspace(1) @returns, i64 1 monotonic
  ret void
}

; CUDA prints the message, and the launch fails.
define void @rflang2_device_abort(ptr %message, i32 %status) noreturn {
  call void @__assertfail(ptr %message, ptr @nowhere, i32 0, ptr @nowhere, i64 1)
  call void @llvm.trap()
  unreachable
}
