#include <ISO_Fortran_binding.h>

void explicit_words(CFI_cdesc_t *), assumed_size_words(CFI_cdesc_t *), any_rank(CFI_cdesc_t *);
void contiguous_numbers(CFI_cdesc_t *, CFI_cdesc_t *);

void relay(CFI_cdesc_t *words, CFI_cdesc_t *numbers) {
  explicit_words(words);
  assumed_size_words(words);
  contiguous_numbers(numbers, 0);
  any_rank(numbers);
}

void any_stride(CFI_cdesc_t *);

/* Whether the members of packed structures were doubled, and nothing else changed. */
int double_members(void) {
  struct __attribute__((packed)) { int number; short tag; } records[3] = {{1, 9}, {2, 9}, {3, 9}};
  CFI_CDESC_T(1) storage;
  CFI_cdesc_t *numbers = (CFI_cdesc_t *)&storage;
  CFI_establish(numbers, records, CFI_attribute_other, CFI_type_int, 0, 1, (CFI_index_t[]){3});
  numbers->dim[0].sm = sizeof records[0];
  any_stride(numbers);
  return records[1].number == 4 && records[2].number == 6 && records[0].tag == 9 && records[1].tag == 9;
}

/* The first extent of an assumed-size matrix of strings of length 2. */
int shape_code(CFI_cdesc_t *words, int n) {
  if (!words)
    return 0;
  int fits = words->rank == 2 && words->elem_len == 2 && words->dim[1].extent == -1 && words->dim[1].sm == 2 * n;
  return fits ? (int)words->dim[0].extent : -1;
}
