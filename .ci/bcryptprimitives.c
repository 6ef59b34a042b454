/* Modules written in Rust, such as cryptography's, take random bytes from this library.
   Windows 10 has it, and Wine 8 does not. It is for tests only, and is never shipped. */
int SystemFunction036(void *, unsigned long);
int ProcessPrng(void *data, unsigned long count) { return SystemFunction036(data, count); }
