//! The entry points of libomp for what MLIR's `omp` dialect lacks, or translates only for a whole region.

use ir::Value;

use super::Threads;

abi::functions! {
    NUM_THREADS = omp_get_num_threads() -> I32;
    NUM_TEAMS = omp_get_num_teams() -> I32;
    TEAM_NUM = omp_get_team_num() -> I32;
    NUM_PROCS = omp_get_num_procs() -> I32;
    LEVEL = omp_get_level() -> I32;
    GLOBAL_THREAD_NUM = __kmpc_global_thread_num(place: Ptr) -> I32;
    /// Between two barriers, calls `copy` in the other threads with their `data` and that of the one that `has_run`.
    COPYPRIVATE = __kmpc_copyprivate(place: Ptr, thread: I32, size: I64, data: Ptr, copy: Ptr, has_run: I32);
    /// For the current task, and the regions that it starts.
    SET_THREAD_LIMIT = __kmpc_set_thread_limit(place: Ptr, thread: I32, limit: I32);
    CANCEL = __kmpc_cancel(place: Ptr, thread: I32, kind: I32) -> I32;
    CANCELLATION_POINT = __kmpc_cancellationpoint(place: Ptr, thread: I32, kind: I32) -> I32;
    CANCEL_BARRIER = __kmpc_cancel_barrier(place: Ptr, thread: I32) -> I32;
    DOACROSS_INIT = __kmpc_doacross_init(place: Ptr, thread: I32, loops: I32, bounds: Ptr);
    DOACROSS_WAIT = __kmpc_doacross_wait(place: Ptr, thread: I32, iteration: Ptr);
    DOACROSS_POST = __kmpc_doacross_post(place: Ptr, thread: I32, iteration: Ptr);
    DOACROSS_FINI = __kmpc_doacross_fini(place: Ptr, thread: I32);
    CRITICAL = __kmpc_critical(place: Ptr, thread: I32, lock: Ptr);
    END_CRITICAL = __kmpc_end_critical(place: Ptr, thread: I32, lock: Ptr);
    GNU_CRITICAL_START = GOMP_critical_start();
    GNU_CRITICAL_END = GOMP_critical_end();
    GNU_CRITICAL_NAME_START = GOMP_critical_name_start(lock: Ptr);
    GNU_CRITICAL_NAME_END = GOMP_critical_name_end(lock: Ptr);
}

/// Of an `ident_t`, which says nothing when it is all zeros.
const PLACE_SIZE: usize = 24;

impl Threads<'_> {
    /// Calls a function whose first two arguments are a source location and the thread.
    pub fn libomp(&mut self, function: &abi::function::Function, args: &[Value]) -> Option<Value> {
        let args = self.libomp_arguments(args);
        self.runtime(function, &args)
    }

    /// A source location and the thread, and then `others`.
    pub fn libomp_arguments(&mut self, others: &[Value]) -> Vec<Value> {
        let place = self.constant_bytes(vec![0; PLACE_SIZE], 8);
        let thread = self.runtime_value(&GLOBAL_THREAD_NUM, &[place]);
        [&[place, thread], others].concat()
    }

    /// The result of a function with no arguments, as an `I64`.
    pub fn ask_libomp(&mut self, function: &abi::function::Function) -> Value {
        let answer = self.runtime_value(function, &[]);
        self.b.convert(ir::Type::I64, answer)
    }
}
