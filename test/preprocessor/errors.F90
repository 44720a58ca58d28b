! RUN: %check_diagnostics %s
!NOTE: defined here
#define PAIR(a, b) a, b
!ERROR: the macro 'PAIR' takes 2 arguments, not 1
print *, PAIR(1)
!NOTE: its previous definition
#define SIZE 1
#define SAME  1 +  1
#define SAME 1 + 1
!WARNING: the macro 'SIZE' is redefined
#define SIZE 2
!ERROR: the macro parameter 'a' appears twice
#define TWICE(a, a)
!ERROR: '##' cannot stand at either end of a macro
#define PASTE(a) a ##
!ERROR: unknown preprocessor directive '#inclde'
#inclde "a.h"
!ERROR: cannot find the included file 'absent.h'
#include <absent.h>
!ERROR: division by zero in the condition of #if
#if 1 / 0
#else
#error no branch is taken after an error
!ERROR: #elif cannot follow #else
#elif 1
#endif
!ERROR: #endif has no #if
#endif
!WARNING: #warning take care
#warning take care
!ERROR: #error it's wrong
#error it's wrong
!ERROR: the arguments of the macro 'PAIR' have no closing ')'
print *, PAIR(1,
!ERROR: this conditional has no #endif
#ifdef SIZE
end
