"""The words with which sites turn a reader away, in the five languages."""

import re

from verification.engine.retrieval.results import PageStatus
from verification.engine.text.normalise import normalise

_LONGEST = 400  # characters; a longer line is a paragraph that mentions one
_GAP = ".{0,50}"
_PHRASES = {
    PageStatus.BOT_CHALLENGE: (
        "^just a moment|^attention required|checking (if the site|your browser)|^access denied",
        "(verify|verifying|confirm|prove)( that)? you( are|'re) (a )?(human|not a (ro)?bot)",
        "are you a (robot|human)|unusual traffic from your|enable javascript and cookies",
        "complete the (security check|captcha)|review the security of your connection",
        "you have been blocked|pardon our interruption|^403 forbidden|^too many requests",
        "لست (روبوت|برنامج)|(انك|كونك) (انسان|بشر)|(التحقق من|فحص) (المتصفح|متصفحك)|تم رفض الوصول",
        "آپ (ایک )?(انسان|روبوٹ نہیں) ہیں|آپ کے براؤزر کی (جانچ|تصدیق)",
        "que (usted )?(eres|es) (un )?(ser )?humano|no (eres|soy|es) un robot|^acceso denegado",
        "(comprobando|verificando) (tu|su) navegador",
        "(είστε|είσαι) άνθρωπος|δεν (είστε|είσαι|είμαι) ρομπότ|έλεγχος του προγράμματος περιήγησης",
    ),
    PageStatus.NOT_FOUND: (
        "^(error |خطأ |σφάλμα )?404( error)?$|^(404.{0,3})?not found|(page|article|file) not found",
        "(page|article|story)( that)? you('re)? .{0,50}(not|n't|no longer|removed|moved)",
        "this (page|article|story|content) (does ?n[o']t|is no longer|is not av|has been remov)",
        "(can't|cannot|couldn't|could not) (seem to )?find (the|that|this|what) (page|article|you)",
        "page (could not|cannot|can't) be found|^nothing (was )?found|^no results (were )?found",
        "this domain (name )?(is|may be) for sale|this account has been suspended",
        f"(الصفحة|المقال|الخبر|المحتوى){_GAP}(غير (موجود|متوفر|متاح)|لم (تعد|يعد) (موجود|متاح))",
        "(لم يتم|تعذر|لا يمكن|لم نتمكن من) العثور على (هذه )?(الصفحة|المقال|نتائج)|صفحة غير موجودة",
        f"صفحہ{_GAP}(نہیں ملا|نہیں مل سکا|موجود نہیں|دستیاب نہیں)",
        f"página no encontrada|página{_GAP}(no existe|no está disponible|no se (ha )?enc)",
        "no (se ha|hemos|se pudo|pudimos|podemos|se) (podido )?enc\\w+ (la|esta) página",
        f"σελίδα{_GAP}δεν? (βρέθηκε|υπάρχει|είναι (πλέον )?διαθέσιμη)|δεν? βρέθηκε η σελίδα",
    ),
    PageStatus.PAYWALL: (
        f"\\b(subscribe|become a (member|subscriber)){_GAP}(continue|keep) reading",
        "subscribe (now |today )?(to|for) (continue|unlock|(full|unlimited) access|read (th|on))",
        f"to (continue|keep) reading{_GAP}subscri|to read the (full|rest){_GAP}subscri",
        f"this (article|story|content){_GAP}(subscribers|premium members)|^subscribers only",
        "already a subscriber\\?",
        "you('ve| have) (reached|used|read).{0,40}(free articles|article lim)",
        f"\\bاشترك{_GAP}(لمتابعة|لمواصلة|لقراءة|لإكمال|لتكمل)",
        "للمشتركين فقط|(حصري|مخصص|متاح)ة? للمشتركين",
        f"(لمتابعة|لمواصلة|لإكمال) (ال)?قراءة{_GAP}(اشترك|الاشتراك)",
        f"پڑھنے کے (لیے|لئے){_GAP}سبسکرائب|صرف سبسکرائبرز|جاری رکھنے کے (لیے|لئے){_GAP}سبسکرائب",
        f"(suscríbete|suscríbase|hazte suscriptor){_GAP}(leyendo|para leer)",
        "¿ya (eres|es) suscriptor",
        f"(exclusivo|solo) para suscriptores|(seguir|continuar) leyendo{_GAP}suscr",
        f"γίνε(τε)? συνδρομητ{_GAP}(διαβάσ|συνεχίσ)|(μόνο|αποκλειστικά) (για|σε) συνδρομητές",
        f"για να (διαβάσετε|συνεχίσετε){_GAP}συνδρομ|είστε ήδη συνδρομητής",
    ),
    PageStatus.LOGIN_WALL: (
        "\\b(log ?in|sign (in|up)|register|create an? (free )?account)\\b.{0,40}to "
        "(continue|keep reading|(view|see|read|access) (this|the (full|rest|article|page)))",
        "you (must|need to) (be (logged|signed) in|(log|sign) ?in)(?!.{0,30}(comment|reply|post))",
        "to (continue|keep reading|(view|read) this).{0,30}please (log ?in|sign in|register)",
        "^(log ?in|sign in)( required| to your account)?$",
        "(تسجيل|سجل) (ال)?دخولك?.{0,30}(للمتابعة|لمتابعة|للاستمرار|لعرض|لقراءة|لمشاهدة|للوصول)",
        "(يجب|عليك) تسجيل الدخول(?!.{0,30}تعليق)|^تسجيل الدخول$",
        f"(جاری رکھنے|دیکھنے|پڑھنے) کے (لیے|لئے){_GAP}(لاگ|سائن) ان|^(لاگ|سائن) ان( کریں)?$",
        f"(inici\\w+ sesión|regístr[ae](te|se)){_GAP}para (continuar|seguir|ver|leer|acceder)",
        "debes? iniciar sesión(?!.{0,30}coment)|^iniciar? sesión$",
        f"συνδε(θείτε|θείς){_GAP}για να (συνεχίσ|δείτε|διαβάσ)|^σύνδεση$",
        "πρέπει να συνδεθείτε(?!.{0,30}σχολ)",
    ),
    PageStatus.COOKIE_WALL: (
        f"\\b(we|(this|our) (web ?)?site)( and our{_GAP})? (also )?uses? {_GAP}cookies",
        "we (value|care about|respect) your privacy|^before you continue|^accept (all|cookies)",
        "(you|please) (agree to|accept|consent to|must accept) .{0,30}cookies",
        "we and our .{0,20}partners (store|use|process)",
        "^(manage )?cookie (settings|consent|notice)",
        f"(نستخدم|يستخدم (هذا الموقع|موقعنا)|الموقع يستخدم|توافق على){_GAP}(الارتباط|كوكيز)",
        f"(ہم|ویب سائٹ){_GAP}{_GAP}کوکیز{_GAP}استعمال|کوکیز قبول کریں",
        f"(utilizamos|usamos|(sitio|web|página) (utiliza|usa)|aceptas?r?){_GAP}cookies",
        f"(χρησιμοποιούμε|(ιστότοπος|ιστοσελίδα)( μας)? χρησιμοποιεί|αποδ[οέ]χ){_GAP}cookies",
    ),
    PageStatus.ECHOES_QUERY: (
        "^(search results|(showing |no )?results for|you searched for|search:).*",
        "^(نتائج البحث|تلاش کے نتائج).*",
        "^(resultados (de (la )?búsqueda|para)|αποτελέσματα αναζήτησης).*",
    ),
    PageStatus.NO_TEXT: (
        "(please|you need to|you must) (enable|turn on) javascript",
        "javascript is (disabled|required)",
        "^loading[ .]*$|تفعيل (ال)?جافا ?سكر|جاوا اسکرپٹ (کو )?فعال|(activa|habilita)r? javascript",
        "ενεργοποιήστε (τη |την |το )?javascript",
    ),
}
_NOTICES = {status: re.compile(normalise("|".join(p))) for status, p in _PHRASES.items()}
# Single words, which are enough on a page that has no headline and next to no text.
_HINT_WORDS = {
    PageStatus.BOT_CHALLENGE: "captcha|ray id|security check|كابتشا|کیپچا",
    PageStatus.NOT_FOUND: "\\b404\\b|not found|غير موجود|no encontrad|δεν? βρέθηκε η",
    PageStatus.COOKIE_WALL: "\\bcookies\\b|تعريف الارتباط|كوكيز",
    PageStatus.PAYWALL: "subscribe\\b|\\bاشترك|للمشتركين|سبسکرائب|suscríb|συνδρομητ",
    PageStatus.LOGIN_WALL: "\\b(log|sign) ?in\\b|password|تسجيل الدخول|لاگ ان|συνδεθείτε",
}
_HINTS = {status: re.compile(normalise(hint)) for status, hint in _HINT_WORDS.items()}
COOKIE_WORDS = re.compile(
    normalise(
        "cookie|consent|privacy|partners|personali[sz]|الارتباط|كوكيز|خصوصي|کوکیز|رازداری|privacidad"
        "|socios|απορρήτου|απόρρητο|συγκατάθεσ|συνεργάτες"
    )
)


def notice_in(line: str) -> PageStatus | None:
    if not line or len(line) > _LONGEST:
        return None
    text = re.sub('"[^"]*"', "", normalise(line))  # an article may quote one
    return next((status for status, notice in _NOTICES.items() if notice.search(text)), None)


def hint_in(text: str) -> PageStatus | None:
    text = normalise(text)
    return next((status for status, hint in _HINTS.items() if hint.search(text)), None)


def is_only_notice(title: str) -> bool:
    """Whether a title is a notice and little else, unlike a headline that quotes one."""
    text = normalise(title)
    found = (notice.search(text) for notice in _NOTICES.values())
    return any(match and len(text) - len(match[0]) < 16 for match in found)
