#pragma once
#ifdef CHECK
#error included twice
#endif
#define CHECK(condition) if (.not. (condition)) error stop __LINE__
