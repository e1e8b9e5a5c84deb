; Installs Petri for one user, with no administrator. package.sh gives it VERSION, FILES and OUTPUT.
Target amd64-unicode
RequestExecutionLevel user
SetCompressor /SOLID lzma
ManifestDPIAware true

!include MUI2.nsh
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Petri"
!define CLASSES "Software\Classes"

Name "Petri"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Petri"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!define MUI_ICON "..\icon\petri.ico"
!define MUI_FINISHPAGE_RUN "$INSTDIR\petri.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro ForEachExtension action
    !insertmacro ${action} ".rle"
    !insertmacro ${action} ".cells"
    !insertmacro ${action} ".lif"
    !insertmacro ${action} ".life"
    !insertmacro ${action} ".mc"
    !insertmacro ${action} ".mcl"
!macroend

; An extension that another program has taken, such as Golly, only gains Petri under "Open with". HKCR shows both
; the user's associations and those of the whole machine. It is read first, since a key of the user's hides the machine's.
!macro Associate extension
    ReadRegStr $0 HKCR "${extension}" ""
    WriteRegStr HKCU "${CLASSES}\${extension}\OpenWithProgids" "Petri.Pattern" ""
    StrCmp $0 "" 0 +2
    WriteRegStr HKCU "${CLASSES}\${extension}" "" "Petri.Pattern"
!macroend

!macro Dissociate extension
    DeleteRegValue HKCU "${CLASSES}\${extension}\OpenWithProgids" "Petri.Pattern"
    ReadRegStr $0 HKCU "${CLASSES}\${extension}" ""
    StrCmp $0 "Petri.Pattern" 0 +2
    DeleteRegValue HKCU "${CLASSES}\${extension}" ""
!macroend

!macro TellExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
    SetOutPath "$INSTDIR"
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    ; The file dialog starts in the folder that a shortcut starts in, if that holds grids.
    SetOutPath "$INSTDIR\examples"
    CreateShortcut "$SMPROGRAMS\Petri.lnk" "$INSTDIR\petri.exe"

    WriteRegStr HKCU "${CLASSES}\Petri.Pattern" "" "Game of Life pattern"
    WriteRegStr HKCU "${CLASSES}\Petri.Pattern\DefaultIcon" "" "$INSTDIR\petri.exe,0"
    WriteRegStr HKCU "${CLASSES}\Petri.Pattern\shell\open\command" "" '"$INSTDIR\petri.exe" "%1"'
    WriteRegStr HKCU "${CLASSES}\.txt\OpenWithProgids" "Petri.Pattern" ""
    !insertmacro ForEachExtension Associate
    !insertmacro TellExplorer

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Petri"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\petri.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
SectionEnd

; Files are deleted by name, since the user may have saved work among them. Settings and recovery copies stay.
Section Uninstall
    !include "${FILES}.nsh"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR\examples"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Petri.lnk"
    !insertmacro ForEachExtension Dissociate
    !insertmacro Dissociate ".txt"
    DeleteRegKey HKCU "${CLASSES}\Petri.Pattern"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    !insertmacro TellExplorer
SectionEnd
