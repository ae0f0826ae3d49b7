// Go gets its random bytes from ProcessPrng in this DLL, which Wine 8 lacks.
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE buffer, SIZE_T size) {
	return RtlGenRandom(buffer, (ULONG)size);
}
