#ifdef _WIN32
  character(*), parameter :: line_end = achar(13) // achar(10)
#else
  character(*), parameter :: line_end = achar(10)
#endif
