; Installs for the present user, without an administrator. make-windows defines VERSION, FILES, REMOVALS and OUTPUT.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "Rankline"
OutFile "${OUTPUT}"

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Rankline"
InstallDir "$LOCALAPPDATA\Programs\Rankline"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!include MUI2.nsh
!define MUI_ICON rankline.ico
!define MUI_FINISHPAGE_RUN "$INSTDIR\rankline.exe"
!insertmacro MUI_PAGE_LICENSE "${FILES}/LICENSE.txt"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese
LangString CloseFirst ${LANG_ENGLISH} "Rankline is running. Close it, and try again."
LangString CloseFirst ${LANG_SIMPCHINESE} "Rankline 正在运行。请先关闭它，然后重试。"

; Windows neither replaces nor removes a running program, and half of one is of no use.
!macro RequireClosed
    ${Do}
        ClearErrors
        ${If} ${FileExists} "$INSTDIR\Qt6Core.dll"
            FileOpen $0 "$INSTDIR\Qt6Core.dll" a
            FileClose $0
        ${EndIf}
        ${IfNot} ${Errors}
            ${ExitDo}
        ${EndIf}
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION $(CloseFirst) /SD IDCANCEL IDRETRY +2
        Abort
    ${Loop}
!macroend

Section
    !insertmacro RequireClosed
    SetOutPath "$INSTDIR"
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    SetOutPath "$DOCUMENTS" ; where the shortcut starts, and so where figures are saved
    CreateShortcut "$SMPROGRAMS\Rankline.lnk" "$INSTDIR\rankline.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Rankline"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\rankline.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

; Workspaces and settings stay.
Section Uninstall
    !insertmacro RequireClosed
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Rankline.lnk"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
