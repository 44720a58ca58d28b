#include <ISO_Fortran_binding.h>
#include <complex.h>
#include <stdio.h>
#include <string.h>

struct point {
  double x;
  int id;
};

void label_(const char *, const int *, char *, size_t, size_t);
double complex rotated_(const double complex *);
int is_even_(const int *);
struct point moved(struct point, float);
void squares(CFI_cdesc_t *, int);
extern int calls;

int main(void) {
  char text[6];
  int n = 42;
  double complex z = 1 + 2 * I;
  CFI_CDESC_T(1) storage;
  CFI_cdesc_t *values = (CFI_cdesc_t *)&storage;

  label_("run", &n, text, 3, sizeof text);
  if (memcmp(text, "run42 ", sizeof text) != 0) return 1;
  if (rotated_(&z) != -2 + I || is_even_(&n) != 1) return 2;
  struct point p = moved((struct point){1.5, 7}, 2);
  if (p.x != 3.5 || p.id != 7 || calls != 1) return 3;
  CFI_establish(values, NULL, CFI_attribute_allocatable, CFI_type_int, 0, 1, NULL);
  squares(values, 3);
  if (values->dim[0].extent != 3 || ((int *)values->base_addr)[2] != 9) return 4;
  CFI_deallocate(values);
  puts("all agree");
  return 0;
}
