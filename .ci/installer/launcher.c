/* ludo.exe: runs the game in the Python beside it, with the same arguments, streams and status. */
#include <windows.h>
#include <wchar.h>

/* The game ends with KEEP_WINDOW_OPEN when its last words are a warning. */
enum { LONGEST = 32768, CANNOT_START = 1, KEEP_WINDOW_OPEN = 75, INTERRUPTED = 130 };

/* The first is the default. */
static const struct words {
    WORD language;
    const wchar_t *cannot_start, *stopped, *press_q;
} WORDS[] = {
    {LANG_ENGLISH, L"Ludo Access cannot start. Run its installer again.\r\n",
     L"Ludo Access stopped with an error. ", L"Press Q to close this window.\r\n"},
    {LANG_JAPANESE, L"Ludo Accessを起動できません。もう一度インストールしてください。\r\n",
     L"Ludo Accessはエラーで止まりました。", L"Qキーを押すと、このウィンドウを閉じます。\r\n"},
    {LANG_SPANISH, L"Ludo Access no puede iniciarse. Vuelve a ejecutar su instalador.\r\n",
     L"Ludo Access se detuvo por un error. ", L"Pulsa Q para cerrar esta ventana.\r\n"},
};

static const struct words *words(void) {
    for (size_t i = 0; i < ARRAYSIZE(WORDS); i++)
        if (WORDS[i].language == PRIMARYLANGID(GetUserDefaultUILanguage())) return &WORDS[i];
    return WORDS;
}

static void tell(const wchar_t *text) {
    HANDLE stream = GetStdHandle(STD_ERROR_HANDLE);
    char utf8[2048];
    DWORD written;
    if (WriteConsoleW(stream, text, wcslen(text), &written, NULL)) return;
    int size = WideCharToMultiByte(CP_UTF8, 0, text, wcslen(text), utf8, sizeof utf8, NULL, NULL);
    WriteFile(stream, utf8, size, &written, NULL);
}

/* True from a shortcut or a double click. A shell would be a second process in the console. */
static BOOL owns_window(void) {
    DWORD mode, processes[2];
    return GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode) &&
           GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &mode) &&
           GetConsoleProcessList(processes, ARRAYSIZE(processes)) == 1;
}

/* Not any key: a player who is still pressing Space or Enter would lose the message. */
static void wait_for_q(void) {
    HANDLE keys = GetStdHandle(STD_INPUT_HANDLE);
    INPUT_RECORD input;
    DWORD count;
    FlushConsoleInputBuffer(keys);
    tell(words()->press_q);
    MessageBeep(MB_ICONERROR);
    while (ReadConsoleInputW(keys, &input, 1, &count)) {
        const KEY_EVENT_RECORD *key = &input.Event.KeyEvent;
        if (input.EventType != KEY_EVENT || !key->bKeyDown) continue;
        wchar_t typed = key->uChar.UnicodeChar;
        if (key->wVirtualKeyCode == 'Q' || (typed && wcschr(L"qQｑＱ", typed))) return;
    }
}

/* Settings meant for the player's own Python must reach neither the game nor its worker. */
static void forget_other_pythons(void) {
    wchar_t *all = GetEnvironmentStringsW(), name[256];
    for (wchar_t *entry = all; entry && *entry; entry += wcslen(entry) + 1) {
        size_t length = wcscspn(entry, L"=");
        if (_wcsnicmp(entry, L"PYTHON", 6) || length >= ARRAYSIZE(name)) continue;
        lstrcpynW(name, entry, length + 1);
        SetEnvironmentVariableW(name, NULL);
    }
    FreeEnvironmentStringsW(all);
}

/* The arguments as they were typed, so that their quoting survives. */
static const wchar_t *arguments(void) {
    const wchar_t *rest = GetCommandLineW();
    for (BOOL quoted = FALSE; *rest && (quoted || (*rest != L' ' && *rest != L'\t')); rest++)
        if (*rest == L'"') quoted = !quoted;
    return rest;
}

static BOOL WINAPI leave_to_game(DWORD event) {
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

static DWORD play(void) {
    static wchar_t python[LONGEST + 32], command[2 * LONGEST + 64];
    STARTUPINFOW start = {
        .cb = sizeof start,
        .dwFlags = STARTF_USESTDHANDLES,
        .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
        .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
        .hStdError = GetStdHandle(STD_ERROR_HANDLE),
    };
    PROCESS_INFORMATION game;
    DWORD status = CANNOT_START;

    GetModuleFileNameW(NULL, python, LONGEST);
    wcscpy(wcsrchr(python, L'\\'), L"\\runtime\\python.exe");
    wcscat(wcscpy(command, L"\""), python);
    wcscat(wcscat(command, L"\" -m ludo_access"), arguments());
    if (!CreateProcessW(python, command, NULL, NULL, TRUE, 0, NULL, NULL, &start, &game)) {
        tell(words()->cannot_start);
        return status;
    }

    /* Whoever ends this process means to end the game. */
    HANDLE job = CreateJobObjectW(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK,
    };
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, game.hProcess);

    WaitForSingleObject(game.hProcess, INFINITE);
    GetExitCodeProcess(game.hProcess, &status);
    return status;
}

int wmain(void) {
    BOOL own_window = owns_window();
    if (own_window) SetConsoleTitleW(L"Ludo Access");
    SetEnvironmentVariableW(L"LUDO_ACCESS_OWN_WINDOW", own_window ? L"1" : NULL);
    forget_other_pythons();
    SetConsoleCtrlHandler(leave_to_game, TRUE);
    DWORD status = play();
    SetConsoleCtrlHandler(leave_to_game, FALSE);
    if (!own_window || !status || status == INTERRUPTED || status == CONTROL_C_EXIT) return status;
    if (status != KEEP_WINDOW_OPEN) tell(words()->stopped);
    wait_for_q();
    return status == KEEP_WINDOW_OPEN ? 0 : status;
}
