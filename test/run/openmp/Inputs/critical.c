#include <unistd.h>

/* The state is 1 while the lock is held, which is long enough for another thread to try it. */
static void linger(volatile int *state) {
  *state = 1;
  usleep(50000);
  *state = 2;
}

void hold_unnamed(int *state) {
#pragma omp critical
  linger(state);
}

void hold_tally(int *state) {
#pragma omp critical(tally)
  linger(state);
}
