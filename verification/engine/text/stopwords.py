"""Words that say nothing about a subject. Negations and numbers do, so they are not here."""

from verification.engine.text.normalise import normalise


def word_set(listed: str) -> frozenset[str]:
    """The normalised words of a list that is written with spaces between them."""
    return frozenset(normalise(listed).split())


STOP_WORDS = {
    "en": word_set("""
        a about after again all also am an and any are as at be because been before being
        between both but by ca can could d did do does doing during each for from had has have
        having he her here hers herself him himself his how i if in into is it its itself just ll m
        may me might must my of on onto or other our ours out own re s shall she should so some such
        t than that the their theirs them themselves then there these they this those through to
        too until up upon us ve very was we were what when where which while who whom whose why
        will with within wo would you your yours
    """),
    "es": word_set("""
        a al algo algún alguna algunas algunos ante aquel aquella aquí así aunque cada como con
        cual cuales cuando cuyo de del desde donde durante e el ella ellas ello ellos en entre era
        eran eres es esa esas ese eso esos esta estaba estaban estamos están estar estas este esto
        estos estoy fue fueron ha haber había habían han has hasta hay he hemos la las le les lo los
        me mi mis muy nos nosotros nuestra nuestro o otra otras otro otros para pero por porque
        pues que quien quienes se sea ser será serán si sido siendo sobre somos son soy su sus
        también tan te toda todas todo todos tras tu tus u un una unas unos usted y ya yo
    """),
    "el": word_set("""
        αλλά αν από αυτά αυτές αυτή αυτήν αυτής αυτό αυτοί αυτόν αυτός αυτού αυτούς αυτών αφού για
        γιατί δε διότι εγώ εδώ είμαι είμαστε είναι είχαν είχε εκ εκεί εμείς εν ένα έναν ένας ενός
        ενώ επί επίσης έτσι έχει έχουμε έχουν έχω η ήδη ήταν θα και κάθε κατά κι μας με μέσα μετά
        μεταξύ μέχρι μια μιας μου να ο οι όλα όλες όλοι όμως οποία οποίες οποίο οποίοι οποίος όπου
        όπως όσο όταν ότι πολύ που πριν προς πως σας σε σου στα στη στην στις στο στον στους τα τη
        την της τι τις το τον τότε του τους των ως ώστε
    """),
    "ar": word_set("""
        إذ إذا إلى إليه إليها أم أما أن أنا أنت أنه أنها أنهم أو أي أيضا ب بأن بأنه بعد بعض بل بما
        به بها بين تكون تلك تم تمت التي ثم حتى حول حيث حين خلال ذلك الذي الذين سوف على عليه عليها
        عن عند عندما عنه ف فإن فقد في فيما فيه فيها قبل قد ك كان كانت كانوا كذلك كل كما كيف ل لأن
        لدى لقد لكن له لها لهم لو ما ماذا مع مما من منذ منه منها نحن هذا هذه هل هم هنا هناك هو
        هؤلاء هي و وأن والتي والذي وعلى وفي وقد وكان وكانت ولكن وما ومن وهو وهي يا يتم يكون
    """),
    "ur": word_set("""
        آپ اب اپنا اپنی اپنے اس اسی اسے اگر ان انہوں انہیں اور ایسا ایسے بعد بھی پر پھر تاہم تک تم
        تو تھا تھی تھیں تھے جا جاتا جاتی جانے جائے جب جبکہ جس جن جو چکا چکی دوران دی دیا دیں رہا
        رہی رہے ساتھ سب سکتا سکتی سے کا کر کرتا کرتی کرنا کرنے کریں کرے کسی کہ کو کوئی کی کیا کیے
        کئے کیلئے کیونکہ کے گا گی گیا گئی گئے لیا لیکن لیے لئے مگر میں نے و والا والی وہ وہاں ہم ہو
        ہوا ہوتا ہوتی ہوں ہونے ہوئی ہی ہیں ہے یا یہ یہاں
    """),
}
