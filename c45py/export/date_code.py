"""Reading dates and times in exported code, as `files/forms.py` does: in the column's format, or in ISO's."""

from c45py.core.dates import CENTURY_PIVOT, DAY, MONTHS, SEPARATORS, parts_of
from c45py.export.sql_syntax import quotient

DIGITS, LETTERS = "0123456789", "abcdefghijklmnopqrstuvwxyz"
SHORT_MONTHS = [month[:3].lower() for month in MONTHS]

PYTHON_READER = f'''
    def moment(word, fields, is_compact, has_time, separators):
        """Days from 1970 for a date, and seconds for a timestamp, in UTC, or for a time of day."""
        found, rest = {{"m": "1", "d": "1"}}, word
        if fields and word[:4].isdigit() and word[4:5] == word[7:8] == "-":
            fields, is_compact = "Ymd", False
        for field in fields:
            length = len(rest) - len(rest.lstrip("{LETTERS}" if field in "ab" else "{DIGITS}"))
            length = (4 if field == "Y" else 2) if is_compact else length
            found[field.lower()], rest = rest[:length], rest[length:].lstrip(separators)
        clock = rest.lstrip("t:") or "0"
        suffix = clock.lstrip("{DIGITS}:.,")
        digits = "".join(filter(str.isdigit, clock[: len(clock) - len(suffix)]))
        digits = ("0" * (not clock[1:2].isdigit()) + digits).ljust(12, "0") if digits else word
        hour = int(digits[:2]) % 12 + 12 * ("pm" in suffix) if "am" in suffix or "pm" in suffix else int(digits[:2])
        zone = suffix.lstrip("{LETTERS} \\u00a0\\u202f").replace(":", "").ljust(5, "0")
        seconds = 3600 * hour + 60 * int(digits[2:4]) + int(digits[4:6])
        seconds -= (-60 if zone[0] == "-" else 60) * (60 * int(zone[1:3]) + int(zone[3:5]))
        if fields:
            year, day = int(found["y"]), int(found["d"])
            year += 0 if len(found["y"]) > 2 else 1900 if year >= {CENTURY_PIVOT} else 2000
            month = {SHORT_MONTHS}.index(found["b"][:3]) + 1 if "b" in found else int(found["m"])
            if not (1 <= month <= 12 and 1 <= day <= 31):
                raise ValueError(f"{{word!r}} is not a date in the form that the model learned")
            year -= month <= 2  # years start in March, so that a leap day comes last
            days = 365 * year + year // 4 - year // 100 + year // 400 + (153 * ((month + 9) % 12) + 2) // 5
            seconds += {DAY} * (days + day - 719469)
        return seconds + int(digits[6:12]) / 1e6 if has_time else seconds // {DAY}
'''


def python_arguments(date_format: str) -> tuple[str, bool, bool, str]:
    """Those of the reader, after the word."""
    parts = parts_of(date_format)
    return parts.fields, parts.is_compact, bool(parts.time), _separators(date_format)


def _separators(date_format: str) -> str:
    return SEPARATORS + "\u00a0\u202f" + "".join(each for each in date_format.lower() if not each.isascii())


def sql_steps(word: str, date_format: str, n: int) -> list[list[str]]:
    """The columns of three SELECTs, each from the one before, that lead from a word in lower case to `moment{n}`."""
    has_time, has_date = bool(parts_of(date_format).time), bool(parts_of(date_format).fields)
    fields = _sql_fields(word, date_format) if has_date else {"clock": word}
    clock, suffix = f"clock{n}", f"LTRIM(clock{n}, '{DIGITS}:.,')"
    digits = f"REPLACE(REPLACE(REPLACE({_leading(clock, DIGITS + ':.,')}, ':', ''), '.', ''), ',', '')"
    has_hour = f"{clock} = '' OR " * has_date + f"SUBSTR({clock}, 1, 1) BETWEEN '0' AND '9'"
    second = {
        "digits": f"CASE WHEN SUBSTR({clock}, 2, 1) BETWEEN '0' AND '9' THEN '' WHEN {has_hour} THEN '0' END\n"
        f"      || {digits} || '{12 * '0'}'",
        "half": f"CASE WHEN {suffix} LIKE '%am%' THEN 0 WHEN {suffix} LIKE '%pm%' THEN 12 END",
        "zone": f"REPLACE(LTRIM({suffix}, '{LETTERS} \u00a0\u202f'), ':', '') || '00000'",
    }
    hour = _part(f"digits{n}", 1)
    seconds = (
        f"3600 * COALESCE({hour} % 12 + half{n}, {hour}) + 60 * {_part(f'digits{n}', 3)} + {_part(f'digits{n}', 5)}\n"
        f"      - CASE WHEN zone{n} LIKE '-%' THEN -60 ELSE 60 END "
        f"* (60 * {_part(f'zone{n}', 2)} + {_part(f'zone{n}', 4)})"
    )
    if has_date:
        # Years start in March, so that a leap day comes last.
        year = f"CASE WHEN year{n} >= 100 THEN 0 WHEN year{n} >= {CENTURY_PIVOT} THEN 1900 ELSE 2000 END"
        year = f"year{n} + {year}" if "y" in parts_of(date_format).fields else f"year{n}"
        second["years"] = (
            f"CASE WHEN month{n} BETWEEN 1 AND 12 AND day{n} BETWEEN 1 AND 31\n"
            f"      THEN {year} - CASE WHEN month{n} <= 2 THEN 1 ELSE 0 END END"
        )
        leap_days = f"{quotient(f'years{n}', 4)} - {quotient(f'years{n}', 100)} + {quotient(f'years{n}', 400)}"
        earlier_months = quotient(f"(153 * ((month{n} + 9) % 12) + 2)", 5)
        days = f"365 * years{n} + {leap_days}\n      + {earlier_months} + day{n} - 719469"
        # Two more days keep the dividend above 0, whatever the zone.
        whole_days = f"{quotient(f'({2 * DAY} + {seconds})', DAY)} - 2"
        seconds = f"{DAY}e0 * ({days})\n      + {seconds}" if has_time else f"{days}\n      + {whole_days}"
    third = {"moment": seconds + f" + CAST(SUBSTR(digits{n}, 7, 6) AS DOUBLE PRECISION) / 1e6" * has_time}
    return [[f"{sql} AS {name}{n}" for name, sql in step.items()] for step in (fields, second, third)]


def _sql_fields(word: str, date_format: str) -> dict[str, str]:
    parts, rest, own = parts_of(date_format), word, {"month": "'1'", "day": "'1'"}
    separators = _separators(date_format)
    for field in parts.fields:
        characters, width = LETTERS if field in "ab" else DIGITS, 4 if field == "Y" else 2
        text = f"SUBSTR({rest}, 1, {width})" if parts.is_compact else _leading(rest, characters)
        if field == "b":
            names = " ".join(f"WHEN '{name}' THEN '{month}'" for month, name in enumerate(SHORT_MONTHS, 1))
            text = f"CASE SUBSTR({rest}, 1, 3) {names} END"
        own[{"m": "month", "b": "month", "d": "day", "a": "weekday"}.get(field, "year")] = text
        rest = f"SUBSTR({rest}, {width + 1})" if parts.is_compact else f"LTRIM({rest}, '{characters}')"
        rest = f"LTRIM({rest}, '{separators}')"
    is_iso = f"{word} LIKE '____-__-__%' AND LTRIM(SUBSTR({word}, 1, 4), '{DIGITS}') = ''"

    def either(iso_place: str, own_text: str) -> str:
        return f"CASE WHEN {is_iso} THEN SUBSTR({word}, {iso_place})\n      ELSE {own_text} END"

    places = {"year": "1, 4", "month": "6, 2", "day": "9, 2"}
    numbers = {name: f"CAST(NULLIF({either(place, own[name])}, '') AS INTEGER)" for name, place in places.items()}
    return numbers | {"clock": f"LTRIM({either('11', rest)}, 't:{separators}')"}


def _leading(text: str, characters: str) -> str:
    return f"SUBSTR({text}, 1, LENGTH({text}) - LENGTH(LTRIM({text}, '{characters}')))"


def _part(digits: str, start: int) -> str:
    return f"CAST(SUBSTR({digits}, {start}, 2) AS INTEGER)"
