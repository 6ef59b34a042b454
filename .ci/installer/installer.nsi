; Built by .ci/windows-installer, which defines VERSION, FILES, KILOBYTES and OUTPUT.
; All is asked and told in plain message boxes, which screen readers read whole as they open.
Target amd64-unicode
Name "Ludo Access"
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
AllowSkipFiles off
XPStyle on
BrandingText " "
ShowInstDetails nevershow
ShowUninstDetails nevershow
AutoCloseWindow true
Page instfiles
UninstPage instfiles

!include LogicLib.nsh

!define FOLDER "$LOCALAPPDATA\Programs\Ludo Access"
!define APPS_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\LudoAccess"
; Control Alt with a letter is AltGr on many keyboards, and starts NVDA or JAWS with N or J.
!define HOT_KEY "CONTROL|ALT|SHIFT|G"

; Windows' display language chooses, and the first is the default.
!include English.nsh
!include Japanese.nsh
!include Spanish.nsh

!macro FUNCTIONS UN
    ; A running program cannot be opened for writing. Nothing is touched until the game has quit.
    Function ${UN}WaitUntilClosed
        Pop $0
        ${DoWhile} ${FileExists} $0
            ClearErrors
            FileOpen $1 $0 a
            ${IfNot} ${Errors}
                FileClose $1
                ${Break}
            ${EndIf}
            ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION $(RUNNING) /SD IDCANCEL IDRETRY`
                SetErrorLevel 2
                Quit
            ${EndIf}
        ${Loop}
    FunctionEnd

    Function ${UN}RemoveProgram
        ; Not /D, nor wherever the uninstaller was moved to: whole folders are removed below.
        StrCpy $INSTDIR "${FOLDER}"
        Push "$INSTDIR\ludo.exe"
        Call ${UN}WaitUntilClosed
        Push "$INSTDIR\runtime\python.exe"
        Call ${UN}WaitUntilClosed
        SetDetailsPrint none  ; Or a screen reader may read out every file's name.

        ; The shortcuts may have been named in another language.
        ${ForEach} $2 1 3 + 1
            ReadRegStr $0 HKCU "${APPS_KEY}" "Shortcut$2"
            ${If} $0 != ""
                Delete "$DESKTOP\$0.lnk"
                Delete "$SMPROGRAMS\$0.lnk"
            ${EndIf}
        ${Next}
        Delete "$INSTDIR\ludo.exe"
        Delete "$INSTDIR\ludo-classic.exe"
        RMDir /r "$INSTDIR\runtime"
        RMDir /r "$INSTDIR\licenses"
    FunctionEnd
!macroend
!insertmacro FUNCTIONS ""
!insertmacro FUNCTIONS "un."

!macro SHORTCUTS PLACE KEY
    ; JAWS is reported silent in Windows Terminal, so ask for the classic console.
    CreateShortcut "${PLACE}\$(FOR_READERS).lnk" "$INSTDIR\ludo-classic.exe" \
        "--no-speech --offer-speech" "$INSTDIR\ludo.exe" 0 SW_SHOWNORMAL
    CreateShortcut "${PLACE}\$(WITH_SPEECH).lnk" "$INSTDIR\ludo.exe" "--speech" \
        "$INSTDIR\ludo.exe" 0 SW_SHOWNORMAL "${KEY}"
    CreateShortcut "${PLACE}\$(BOARD).lnk" "$INSTDIR\ludo.exe" "watch" \
        "$INSTDIR\ludo.exe" 0 SW_SHOWNORMAL
!macroend

; Not in .onInit, where the language is not yet chosen. Silent runs skip these.
Function .onGUIInit
    MessageBox MB_OKCANCEL $(ASK_INSTALL) IDOK +3
    SetErrorLevel 1
    Quit
FunctionEnd

Function un.onGUIInit
    MessageBox MB_OKCANCEL $(ASK_REMOVE) IDOK +3
    SetErrorLevel 1
    Quit
FunctionEnd

Section
    Call RemoveProgram
    SetOutPath $INSTDIR
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    CreateDirectory $SMPROGRAMS
    !insertmacro SHORTCUTS $SMPROGRAMS ""
    !insertmacro SHORTCUTS $DESKTOP "${HOT_KEY}"  ; A hot key can belong to one shortcut only.
    WriteRegStr HKCU "${APPS_KEY}" Shortcut1 $(FOR_READERS)
    WriteRegStr HKCU "${APPS_KEY}" Shortcut2 $(WITH_SPEECH)
    WriteRegStr HKCU "${APPS_KEY}" Shortcut3 $(BOARD)

    WriteRegStr HKCU "${APPS_KEY}" DisplayName "Ludo Access"
    WriteRegStr HKCU "${APPS_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${APPS_KEY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${APPS_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${APPS_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${APPS_KEY}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${APPS_KEY}" NoModify 1
    WriteRegDWORD HKCU "${APPS_KEY}" NoRepair 1
    MessageBox MB_OK|MB_ICONINFORMATION $(INSTALLED) /SD IDOK
SectionEnd

Section Uninstall
    Call un.RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    SetOutPath $TEMP  ; The current folder cannot be removed.
    RMDir $INSTDIR  ; It stays if the player has put files in it.
    DeleteRegKey HKCU "${APPS_KEY}"
    SetAutoClose true
    MessageBox MB_OK|MB_ICONINFORMATION $(REMOVED) /SD IDOK
SectionEnd
