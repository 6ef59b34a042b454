/* ludo-classic.exe: opens ludo.exe in the classic console, with the same arguments.
   It has no window of its own, so Windows Terminal never opens. */
#include <windows.h>
#include <wchar.h>

enum { LONGEST = 32768 };

/* "Use legacy console", in a console window's properties. */
static BOOL uses_legacy_console(void) {
    DWORD is_modern, size = sizeof is_modern;
    LSTATUS status = RegGetValueW(HKEY_CURRENT_USER, L"Console", L"ForceV2", RRF_RT_REG_DWORD, NULL,
                                  &is_modern, &size);
    return status == ERROR_SUCCESS && !is_modern;
}

static BOOL start(wchar_t *command, DWORD flags) {
    STARTUPINFOW window = {.cb = sizeof window};
    PROCESS_INFORMATION started;
    return CreateProcessW(NULL, command, NULL, NULL, FALSE, flags, NULL, NULL, &window, &started);
}

int WINAPI wWinMain(HINSTANCE self, HINSTANCE previous, wchar_t *arguments, int show) {
    static wchar_t folder[LONGEST], game[LONGEST + 16], hosted[LONGEST + MAX_PATH + 32];
    (void)previous, (void)show;

    /* The game is named from the working folder, which spares conhost any quoting. */
    GetModuleFileNameW(self, folder, LONGEST);
    *wcsrchr(folder, L'\\') = 0;
    SetCurrentDirectoryW(folder);
    wcscat(wcscpy(game, L".\\ludo.exe "), arguments);
    GetSystemDirectoryW(hosted, MAX_PATH);
    wcscat(wcscat(hosted, L"\\conhost.exe "), game);

    /* Set to legacy, conhost exits without running its command. Every new console is classic then. */
    if (!uses_legacy_console() && start(hosted, 0)) return 0;
    if (start(game, CREATE_NEW_CONSOLE)) return 0;

    wchar_t cause[512] = L"";
    FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL, GetLastError(),
                   0, cause, ARRAYSIZE(cause), NULL);
    MessageBoxW(NULL, cause, L"Ludo Access", MB_ICONERROR);
    return 1;
}
