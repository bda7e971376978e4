"""Kinds of word that selling and reporting use, counted alike in each language.

A weight that is learnt for a kind in English therefore carries over. The lists are model-written.
"""

from collections import Counter
from functools import cache

import numpy as np

from verification.engine.flags.article_text import ArticleText
from verification.engine.learning.heads import Array
from verification.engine.text.stopwords import word_set
from verification.engine.text.words import stem

_KINDS = {
    "praise": {
        "en": """acclaimed award renowned prestigious legendary iconic visionary pioneering
            groundbreaking innovative leading premier foremost outstanding exceptional
            extraordinary remarkable unparalleled unrivalled unrivaled unmatched unique finest
            famed distinguished accomplished talented gifted brilliant superb stunning spectacular
            breathtaking magnificent vibrant dynamic thriving excellent impressive incredible
            amazing phenomenal revolutionary versatile esteemed eminent greatest best truly proud
            passion dedicated committed boasts inspiring masterpiece tremendous countless exciting
            beautiful wonderful fantastic unforgettable luxurious exquisite elegant stylish
            charming picturesque ultimate tireless""",
        "es": """aclamado galardonado renombrado prestigioso legendario icónico visionario pionero
            innovador excepcional extraordinario inigualable incomparable único talentoso brillante
            impresionante espectacular magnífico excelente increíble revolucionario versátil mejor
            orgullosos pasión inspirador emocionante hermoso maravilloso fantástico inolvidable
            lujoso exquisito elegante encanto vanguardia incansable""",
        "el": """καταξιωμένος βραβευμένος φημισμένος θρυλικός οραματιστής πρωτοπόρος καινοτόμος
            κορυφαίος εξαιρετικός ασυναγώνιστος απαράμιλλος μοναδικός ταλαντούχος λαμπρός
            εντυπωσιακός μαγευτικός υπέροχος άριστος απίστευτος επαναστατικός καλύτερος περήφανοι
            πάθος συναρπαστικός πανέμορφος αξέχαστος πολυτελής κομψός χαρισματικός ακούραστος""",
        "ar": """مرموق أسطوري رائد مبتكر متميز مميز استثنائي فريد موهوب لامع مذهل رائع خلاب ممتاز
            مدهش أفضل أروع أجمل أرقى نفخر شغف ملهم فاخر فخم أنيق ساحر راقي مثيل عبقري""",
        "ur": """مایہ ممتاز باوقار افسانوی جدید منفرد لاجواب بےمثال باصلاحیت شاندار زبردست
            حیرت بہترین عمدہ اعلی انقلابی فخر خوبصورت دلکش پرتعیش نفیس یادگار عظیم انتھک""",
    },
    "selling": {
        "en": """buy order shop book subscribe download contact call visit discover enjoy free
            discount offer sale delivery shipping guarantee available affordable exclusive ideal
            perfect easy quality range click online voucher coupon bonus hurry""",
        "es": """compra pide tienda reserva suscríbete descarga contáctanos llama visita descubre
            disfruta gratis gratuito descuento oferta rebajas envío garantía disponible asequible
            exclusivo ideal perfecto fácil calidad gama clic cupón aprovecha promoción""",
        "el": """αγοράστε παραγγείλετε κατάστημα κράτηση εγγραφείτε κατεβάστε επικοινωνήστε
            καλέστε επισκεφθείτε ανακαλύψτε απολαύστε δωρεάν έκπτωση προσφορά αποστολή εγγύηση
            διαθέσιμο προσιτές αποκλειστικό ιδανικό τέλειο εύκολα ποιότητα γκάμα κουπόνι""",
        "ar": """اشتر اطلب تسوق متجر احجز اشترك اتصل تواصل اكتشف استمتع مجانا مجاني خصم عروض
            تخفيضات توصيل شحن ضمان متوفر حصري مثالي سهولة جودة تشكيلة اضغط كوبون سارع""",
        "ur": """خریدیں آرڈر بکنگ سبسکرائب ڈاؤنلوڈ رابطہ کال وزٹ لطف مفت رعایت ڈسکاؤنٹ آفر سیل
            ڈیلیوری گارنٹی وارنٹی دستیاب سستی مناسب آسان معیار کوالٹی کلک پیکج پیشکش""",
    },
    "trade": {
        "en": """solutions services customers clients provides ensure enables designed features
            expertise experienced professional comprehensive tailored bespoke specialise specialize
            reliable flexible mission vision strives opportunities needs facilities variety wide
            worldwide deliver helps products""",
        "es": """soluciones servicios clientes brinda ofrece garantiza diseñado experiencia
            profesional integral personalizado especializado fiable flexible misión visión
            oportunidades necesidades instalaciones variedad amplia productos""",
        "el": """λύσεις υπηρεσίες πελάτες παρέχει εξασφαλίζει σχεδιασμένο εμπειρία έμπειρο
            επαγγελματίες ολοκληρωμένες εξειδικευμένο αξιόπιστο ευέλικτο όραμα ανάγκες
            εγκαταστάσεις ποικιλία προϊόντα""",
        "ar": """حلول خدمات عملاء عملائنا نقدم نوفر يوفر يضمن مصمم مزايا خبرة احترافية متكاملة
            متخصص موثوق رؤية احتياجات مرافق متنوعة منتجات""",
        "ur": """خدمات سروس صارفین گاہک فراہم ڈیزائن خصوصیات مہارت تجربہ پیشہ جامع قابل مشن وژن
            مواقع ضروریات سہولیات وسیع مصنوعات""",
    },
    "reader": {
        "en": "you your yours yourself",
        "es": "tú tu tus te ti usted ustedes contigo",
        "el": "σας σου εσάς εσείς εσένα",
        "ar": "أنت لك لكم عليك يمكنك إليك معك لديك منزلك احتياجاتك",
        "ur": "آپ تم تمہیں",
    },
    "seller": {
        "en": "we our us",
        "es": "nosotros nuestro nuestra nuestros nuestras",
        "el": "μας εμείς εμάς",
        "ar": "نحن لدينا لنا معنا بنا خدماتنا منتجاتنا فريقنا",
        "ur": "ہم ہمارا ہماری ہمارے",
    },
    "writer": {
        "en": "i my me",
        "es": "yo mi me",
        "el": "εγώ μου",
        "ar": "أنا لي",
        "ur": "میرا مجھے",
    },
    "reporting": {
        "en": "said says told according reported alleged claimed spokesman spokeswoman officials",
        "es": "dijo según afirmó informó señaló aseguró presunto portavoz autoridades",
        "el": "είπε δήλωσε σύμφωνα ανέφερε φέρεται υποστήριξε εκπρόσωπος αξιωματούχοι",
        "ar": "قال وقال قالت وقالت أضاف وأضاف بحسب وفقا صرح زعم متحدث مسؤولون",
        "ur": "کہا کہنا بتایا مطابق مبینہ دعوی ترجمان حکام",
    },
    "doubt": {
        "en": "however although though but despite criticised criticized failed controversy not",
        "es": "embargo aunque pero pese criticado fracasó polémica no",
        "el": "ωστόσο αλλά όμως παρά επικρίθηκε απέτυχε δεν",
        "ar": "لكن ولكن رغم انتقد فشل جدل لم ليس",
        "ur": "تاہم اگرچہ لیکن مگر باوجود تنقید ناکام تنازع نہیں",
    },
    "past": {
        "en": "was were had",
        "es": "fue fueron era había",
        "el": "ήταν είχε είχαν",
        "ar": "كان كانت وكان وكانت",
        "ur": "تھا تھی تھے",
    },
}
_MARKS = '!?,;:"(&%0'
_SHORT_TEXT = 30  # words added to every count's base, so that one word in a few is no high rate


def cue_rates(reading: ArticleText) -> Array:
    tokens = Counter(reading.tokens)
    kinds = _kinds_by_stem(reading.language)
    counts = np.zeros(len(_KINDS))
    for token, count in tokens.items() if kinds else ():
        if (kind := kinds.get(stem(token, reading.language))) is not None:
            counts[kind] += count
    marks = [tokens[mark] for mark in _MARKS]
    rates = np.concatenate([counts, marks]) / (reading.word_count + _SHORT_TEXT)
    return np.asarray(np.sqrt(rates))


@cache
def _kinds_by_stem(language: str) -> dict[str, int]:
    return {
        stem(word, language): kind
        for kind, lists in enumerate(_KINDS.values())
        for word in word_set(lists.get(language, ""))
    }
