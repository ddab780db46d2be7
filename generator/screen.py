"""Find the words that keep a text out of a classroom.

Whole words are matched, never parts of them, so "grape", "peacock" and "Essex" pass. The lists
lean towards caution: a screened poem only waits for staff to let it in.
"""

import re
import unicodedata
from itertools import pairwise
from string import ascii_lowercase

# Each of these also stands for its inflections, old and new: "ravish'd", "ravisheth", "whoring".
_SLURS = """
    bitch blackamoor chink coolie coon cripple dago darkey darkie darky dyke ethiop ethiope fag
    faggot fagot gipsy golliwog gook gyp gypsy halfbreed honky hottentot idiot injun jewess
    kaffir kafir kike lesbo midget mongoloid moron mulatto negress negro nig nigga niggard nigger
    niggle octoroon paki papist paynim piccaninny pickaninny poof poofter quadroon redskin retard
    sambo spastic squaw tranny wetback wog wop yid
"""
_SEXUAL = """
    adulterer adulteress adulterous adultery aphrodisiac bawd bawdy blowjob bordello brothel
    buttock carnal clitoris coitus concubine concupiscence copulate copulation courtesan courtezan
    cuckold cunt debauch debauchery deflour deflower dildo erotic eunuch fornicate fornication
    fornicator fuck fucker genital harem harlot harlotry horny hussy incest incestuous lascivious
    lecher lecherous lechery lewd libidinous lust lustful maidenhead masturbate masturbation molest
    motherfucker nipple nude nudity orgasm orgy paramour penis phallic phallus pimp porn porno
    pornography prostitute prostitution rape rapist ravish ravisher ravishment scrotum semen sex
    sexual sexy slut sluttish sodom sodomite sodomy sperm strumpet teat testicle trollop trull
    vagina virginity vulva wank wanker wench whore whoredom whoremonger whoreson whorish
"""
# Coarse words, and old words that a class now hears in another sense.
_SNIGGERS = """
    anus arse arsehole ass asshole bastard bastardy bollock boner boob booby bugger bullshit bum
    cock crap dick ejaculate ejaculation erection fart intercourse jackass naked piss prick pussy
    queer shit shitty tit titty turd twat
"""
# These stand only for themselves, since their inflections are innocent: "Japes", "spiced".
_EXACT = """
    anal breasts chinaman chinamen gay homo jap japs jew jews loins pap paps redman redmen
    niggardice niggardise savages spic spics spunk thigh thighs
"""
_PHRASES = """
    china man, half breed, half breeds, half caste, red man, red men, red skin, red skins,
    yellow peril, make love to, makes love to, made love to, making love to,
    lie with her, lie with him, lie with me, lay with her, lay with him, lay with me,
    hide my will in thine, fill it full with wills, rising at thy name
"""

_ACCENT_OR_UNSEEN = re.compile("[\u0300-\u036f\xad\u200b-\u200d\u2060\ufeff]")
_WORD = re.compile(r"[a-z]+(?:'[a-z]+)*")


def _inflections(word: str) -> set[str]:
    """Spell a word every way that verse does: "raped" and "rap'd", but not "rap" or "rapt"."""
    stem = re.sub("y$", "i", word.removesuffix("e"))
    if re.fullmatch("[^aeiou]*[aeiouy][gmpt]", word):
        stem += word[-1]
    plain = ("", "s", "ly", "ness", "'s", "'d", "'t", "'st")
    joined = ("es", "ed", "'d", "ing", "ings", "est", "'st", "edst", "'dst", "eth")
    return {word + ending for ending in plain} | {stem + ending for ending in joined}


_WORDS = frozenset(
    [form for word in (_SLURS + _SEXUAL + _SNIGGERS).split() for form in _inflections(word)]
    + [word + ending for word in _EXACT.split() for ending in ("", "'s")]
) - {"pimply", "prickly"}
_PHRASE_LIST = [" ".join(phrase.split()) for phrase in _PHRASES.split(",")]
_PHRASE = re.compile(rf"\b(?:{'|'.join(_PHRASE_LIST)})\b")
# Nearly every text is cleared by its runs of letters, which are far quicker to find than words.
_ONLY_LETTERS = bytes(code if chr(code) in ascii_lowercase else ord(" ") for code in range(256))
_STARTS = {word.partition("'")[0].encode() for word in _WORDS}
_PAIRS = {tuple(phrase.encode().split()[:2]) for phrase in _PHRASE_LIST}


def offences(text: str) -> list[str]:
    """List what makes a text unfit for school, in lower case and without repeats.

    >>> offences("A beauteous Niggard, and a peacock")
    ['niggard']
    >>> offences("The grapes of Essex")
    []
    """
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))
        text = _ACCENT_OR_UNSEEN.sub("", text)
    runs = text.lower().encode(errors="replace").translate(_ONLY_LETTERS).split()
    if _STARTS.isdisjoint(runs) and _PAIRS.isdisjoint(pairwise(runs)):
        return []
    words = [
        part
        for word in _WORD.findall(text.lower())
        for part in ([word] if word in _WORDS else word.split("'"))  # "th'adulterous" is two
    ]
    found = [word for word in words if word in _WORDS] + _PHRASE.findall(" ".join(words))
    return list(dict.fromkeys(found))
