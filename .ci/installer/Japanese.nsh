; Model-written, and not checked by a native speaker.
LoadLanguageFile "${NSISDIR}\Contrib\Language files\Japanese.nlf"
LangString FOR_READERS ${LANG_JAPANESE} "Ludo Access スクリーンリーダー用"
LangString WITH_SPEECH ${LANG_JAPANESE} "Ludo Access 音声つき"
LangString ASK_INSTALL ${LANG_JAPANESE} "Ludo Access ${VERSION}を、このユーザー用にインストールしますか？$\n$\n保存したゲームと設定はそのまま残ります。このインストーラーには署名がないため、Windowsは発行元を確認できません。"
LangString INSTALLED ${LANG_JAPANESE} "Ludo Accessをインストールしました。デスクトップとスタートメニューに、ショートカットが2つあります。$\n$\nスクリーンリーダーをお使いの場合は「$(FOR_READERS)」を開いてください。$\n$\nゲームの音声で遊ぶには「$(WITH_SPEECH)」を開くか、Control Alt Shift Gを押してください。"
LangString RUNNING ${LANG_JAPANESE} "Ludo Accessが動いています。ゲームを終了してから「再試行」を選んでください。"
LangString ASK_REMOVE ${LANG_JAPANESE} "Ludo Accessを削除しますか？保存したゲームと設定は残ります。"
LangString REMOVED ${LANG_JAPANESE} "Ludo Accessを削除しました。保存したゲームと設定は $LOCALAPPDATA\ludo-access に残っています。"
