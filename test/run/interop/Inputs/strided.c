#include <ISO_Fortran_binding.h>

void explicit_words(CFI_cdesc_t *), assumed_size_words(CFI_cdesc_t *), any_rank(CFI_cdesc_t *);
void contiguous_numbers(CFI_cdesc_t *, CFI_cdesc_t *);

void relay(CFI_cdesc_t *words, CFI_cdesc_t *numbers) {
  explicit_words(words);
  assumed_size_words(words);
  contiguous_numbers(numbers, 0);
  any_rank(numbers);
}

/* The first extent of an assumed-size matrix of strings of length 2. */
int shape_code(CFI_cdesc_t *words, int n) {
  if (!words)
    return 0;
  int fits = words->rank == 2 && words->elem_len == 2 && words->dim[1].extent == -1 && words->dim[1].sm == 2 * n;
  return fits ? (int)words->dim[0].extent : -1;
}
