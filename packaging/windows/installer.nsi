; The installer for Windows. scripts/package/windows.js defines FILES, ICON, OUTPUT, VERSION, NUMBER,
; SLASH, TARGET and COMPRESSOR.

Target ${TARGET}
SetCompressor /SOLID ${COMPRESSOR}
ManifestDPIAware true
RequestExecutionLevel admin
Name Vouchsafe
BrandingText "Vouchsafe ${VERSION}"
OutFile "${OUTPUT}"
; Clients' settings hold the command's path, so it is the same for every version.
InstallDir "$PROGRAMFILES64\Vouchsafe"

!include LogicLib.nsh
!include MUI2.nsh

!define APP_ID org.vouchsafe.desktop
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Vouchsafe"
!define NOTIFIER "Software\Classes\AppUserModelId\${APP_ID}"
!define WEBVIEW "Microsoft\EdgeUpdate\Clients\{F3017226-FE2A-4295-8BDF-00C3A9A7E4C5}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_FUNCTION Open
!define MUI_WELCOMEPAGE_TEXT $(Welcome)
!define MUI_UNCONFIRMPAGE_TEXT_TOP $(Leaving)
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Arabic
!insertmacro MUI_LANGUAGE Farsi

LangString Welcome ${LANG_ENGLISH} "This installs Vouchsafe for all users. If it is running, it is closed: restart your AI tools afterwards."
LangString Welcome ${LANG_ARABIC} "سيُثبَّت Vouchsafe لكل المستخدمين. إن كان يعمل فسيُغلق: أعد تشغيل أدوات الذكاء الاصطناعي بعد ذلك."
LangString Welcome ${LANG_FARSI} "Vouchsafe برای همهٔ کاربران نصب می‌شود. اگر در حال اجرا باشد بسته می‌شود: پس از نصب، ابزارهای هوش مصنوعی را دوباره راه‌اندازی کنید."
LangString Leaving ${LANG_ENGLISH} "This disconnects your AI tools and removes Vouchsafe. Your memories stay."
LangString Leaving ${LANG_ARABIC} "ستُفصل أدوات الذكاء الاصطناعي ويُزال Vouchsafe. تبقى ذكرياتك."
LangString Leaving ${LANG_FARSI} "ابزارهای هوش مصنوعی جدا می‌شوند و Vouchsafe حذف می‌شود. خاطره‌هایتان می‌مانند."
LangString SomethingLeft ${LANG_ENGLISH} "Something of Vouchsafe is still in your AI tools' settings. Run vouchsafe uninstall in a terminal to see what. Remove the program anyway?"
LangString SomethingLeft ${LANG_ARABIC} "بقي شيء من Vouchsafe في إعدادات أدوات الذكاء الاصطناعي. شغّل vouchsafe uninstall في طرفية لتعرف ما هو. هل تريد إزالة البرنامج رغم ذلك؟"
LangString SomethingLeft ${LANG_FARSI} "چیزی از Vouchsafe در تنظیمات ابزارهای هوش مصنوعی مانده است. برای دیدن آن، vouchsafe uninstall را در پایانه اجرا کنید. با این حال برنامه حذف شود؟"
LangString NoWebView ${LANG_ENGLISH} "The window needs Microsoft Edge WebView2, which is missing. Open its download page?"
LangString NoWebView ${LANG_ARABIC} "تحتاج النافذة إلى Microsoft Edge WebView2، وهو غير مثبَّت. هل تريد فتح صفحة تنزيله؟"
LangString NoWebView ${LANG_FARSI} "پنجره به Microsoft Edge WebView2 نیاز دارد که نصب نیست. صفحهٔ بارگیری آن باز شود؟"

VIProductVersion "${NUMBER}.0"
VIAddVersionKey /LANG=0 ProductName Vouchsafe
VIAddVersionKey /LANG=0 FileDescription "Vouchsafe installer"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "The Vouchsafe contributors"

; Ends the app, the service and the bridges of this installation, and of no other. They are known
; by their paths. A vault loses nothing when they are killed.
!macro EndPrograms
  !define /redef MOST 16384
  !define /redef TERMINATE_QUERY_AND_WAIT 0x101001
  StrLen $R0 "$INSTDIR\vouchsafe"
  IntOp $0 ${MOST} * 4
  System::Alloc $0
  Pop $R1
  System::Call 'kernel32::K32EnumProcesses(p R1, i r0, *i 0 R2)'
  ${DoWhile} $R2 > 0
    IntOp $R2 $R2 - 4
    IntPtrOp $0 $R1 + $R2
    System::Call '*$0(i .r1)'
    System::Call 'kernel32::OpenProcess(i ${TERMINATE_QUERY_AND_WAIT}, i 0, i r1) p .r2'
    ${If} $2 P<> 0
      System::Call 'kernel32::QueryFullProcessImageNameW(p r2, i 0, w .r3, *i ${NSIS_MAX_STRLEN}) i .r4'
      StrCpy $5 $3 $R0
      ${If} $4 <> 0
      ${AndIf} $5 == "$INSTDIR\vouchsafe"
      ${AndIf} $3 != $EXEPATH
        System::Call 'kernel32::TerminateProcess(p r2, i 1)'
        System::Call 'kernel32::WaitForSingleObject(p r2, i 10000)'
      ${EndIf}
      System::Call 'kernel32::CloseHandle(p r2)'
    ${EndIf}
  ${Loop}
  System::Free $R1
!macroend

; They are renamed first, which Windows allows while they run, so that no client starts one again.
!macro RemovePrograms
  Delete "$INSTDIR\vouchsafe*.old"
  Rename "$INSTDIR\vouchsafe.exe" "$INSTDIR\vouchsafe.old"
  Rename "$INSTDIR\vouchsafe-desktop.exe" "$INSTDIR\vouchsafe-desktop.old"
  !insertmacro EndPrograms
  Delete /REBOOTOK "$INSTDIR\vouchsafe*.old"
!macroend

Section
  SetRegView 64
  SetShellVarContext all
  SetOutPath $INSTDIR
  !insertmacro RemovePrograms
  File "${FILES}${SLASH}*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Vouchsafe.lnk" "$INSTDIR\vouchsafe-desktop.exe"

  WriteRegStr HKLM "${NOTIFIER}" DisplayName Vouchsafe
  WriteRegStr HKLM "${NOTIFIER}" IconUri "$INSTDIR\icon.png"
  WriteRegStr HKLM "${LISTING}" DisplayName Vouchsafe
  WriteRegStr HKLM "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKLM "${LISTING}" DisplayIcon "$INSTDIR\vouchsafe-desktop.exe"
  WriteRegStr HKLM "${LISTING}" Publisher "The Vouchsafe contributors"
  WriteRegStr HKLM "${LISTING}" InstallLocation $INSTDIR
  WriteRegStr HKLM "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKLM "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKLM "${LISTING}" NoModify 1
  WriteRegDWORD HKLM "${LISTING}" NoRepair 1

  ReadRegStr $0 HKLM "Software\WOW6432Node\${WEBVIEW}" pv
  ReadRegStr $1 HKCU "Software\${WEBVIEW}" pv
  ${If} "$0$1" == ""
  ${AndIf} ${Cmd} `MessageBox MB_YESNO|MB_ICONINFORMATION $(NoWebView) /SD IDNO IDYES`
    ExecShell open "https://developer.microsoft.com/microsoft-edge/webview2/"
  ${EndIf}
SectionEnd

; By way of Explorer, so that it runs as the user and not as an administrator.
Function Open
  Exec '"$WINDIR\explorer.exe" "$INSTDIR\vouchsafe-desktop.exe"'
FunctionEnd

Section Uninstall
  SetRegView 64
  SetShellVarContext all
  ; Hooks that were left would fail in every turn of every conversation.
  ExecWait '"$INSTDIR\vouchsafe.exe" uninstall --yes' $0
  ; Only the program can take out what is left, such as backups that hold tokens.
  ${If} $0 != 0
  ${AndIf} ${Cmd} `MessageBox MB_YESNO|MB_ICONEXCLAMATION|MB_DEFBUTTON2 $(SomethingLeft) /SD IDYES IDNO`
    Abort
  ${EndIf}
  DeleteRegValue HKCU "Software\Microsoft\Windows\CurrentVersion\Run" Vouchsafe
  !insertmacro RemovePrograms
  ; A line for each file that was installed, so that nothing else in the folder goes.
  !include "${FILES}.nsh"
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
  Delete "$SMPROGRAMS\Vouchsafe.lnk"
  DeleteRegKey HKLM "${NOTIFIER}"
  DeleteRegKey HKLM "${LISTING}"
SectionEnd
