"""Expressions to put before both the API server and helm-risk. No row says who is right."""
from custom_verdict_tables import (INT_OR_STRING, INTEGER, LIST_TYPE, PRESERVE, STRING, array, formatted, keyed,
                                   record)

SHORT = {**STRING, "maxLength": 20}
PAIR = record(name=SHORT, size=INTEGER, tags=array(SHORT, maxItems=4))

# The place that the rules below stand on, and its value.
SUBJECT = record(
    text=SHORT, absent=SHORT, empty={**SHORT, "nullable": True}, count=INTEGER, ratio={"type": "number"},
    flag={"type": "boolean"}, port={INT_OR_STRING: True}, choice={**STRING, "enum": ["on", "off"]}, namespace=SHORT,
    wait=formatted("duration"), day=formatted("date"), moment=formatted("date-time"),
    blob={**formatted("byte"), "maxLength": 20}, numbers=array(INTEGER, maxItems=5), words=array(SHORT, maxItems=6),
    unique=array(INTEGER, maxItems=5, **{LIST_TYPE: "set"}), pairs={**keyed(PAIR), "maxItems": 3},
    labels={"type": "object", "additionalProperties": SHORT, "maxProperties": 7}, free={PRESERVE: True},
    inner=record({PRESERVE: True}, a=SHORT), **{"max-age": INTEGER, "a.b/c__d": INTEGER})
VALUE = {"text": "Größe 1", "empty": None, "count": 3, "ratio": 2, "flag": False, "port": "3", "choice": "on",
         "namespace": "shop", "wait": "1 day 2h", "day": "2024-02-29", "moment": "2024-02-29T23:30:00.5+01:00",
         "blob": "YWI=", "numbers": [3, 1, 2], "words": ["b", "a"], "unique": [1, 2],
         "pairs": [{"name": "a", "size": 1, "tags": ["x"]}, {"name": "b"}], "labels": {"a-b": "c"}, "free": 1,
         "inner": {"a": "x", "b": 1}, "max-age": 1, "a.b/c__d": 2}

# Each is tried as it is and negated, which tells false from an error.
EXPRESSIONS = r"""
has(self.absent)
has(self.empty)
has(self.flag)
self.absent == ''
self.absent == '' || self.count == 3
self.absent == '' && self.flag
self.absent == '' ? true : true
self.text.size() == 7
self.ratio == 2.0 && self.count < self.ratio * 2.0
self.port == 3
self.port == '3' && type(self.port) == string
self.port > 1
self.__namespace__ == self.namespace
self.max__dash__age + self.a__dot__b__slash__c__underscores__d == 3
self.labels['a-b'] == 'c' && 'a-b' in self.labels && self.labels.all(k, k == 'a-b')
self.labels.nothing == ''
self.wait == duration('26h')
self.day.getDayOfYear() == 59 && self.moment.getHours() == 22 && self.moment.getHours('-02:30') == 20
string(self.moment) == '2024-02-29T23:30:00.5+01:00'
self.moment - self.day > duration('22h30m')
duration('1.5s').getMilliseconds() == 1500
string(duration('90m')) == '5400s'
duration(self.text) > duration('0')
self.blob == b'ab'
self.unique == [2, 1]
[2, 1] == self.unique
(self.unique + [2, 3]).size() == 3
(self.pairs + self.pairs).size() == 2
self.pairs.exists(p, p.size == 1)
self.pairs.all(p, p.size == 1)
self.pairs.all(p, p.size == 2)
self.pairs.exists_one(p, p.size == 1)
self.pairs.filter(p, has(p.size)).map(p, p.name) == ['a']
self.numbers[3] == 0
self.count / (self.count - 3) == 0
self.count * 9223372036854775807 > 0
string(self.ratio * 1e6) == '2e+06' && string(self.ratio * 50000.0) == '100000' && string(self.ratio / 1e5) == '2e-05'
int(self.text) == 1
self.text.matches('[0-9]') && !matches(self.text, '^[0-9]')
self.text.find('[a-z]+') == 'r' && self.text.findAll('[a-z]*') == ['', 'r', '', 'e', '', '']
self.text.upperAscii() == 'GRößE 1' && self.text.charAt(2) == 'ö' && self.text.indexOf('e') == 4
self.text.substring(2, 4) == 'öß' && self.text.split('', 3) == ['G', 'r', 'öße 1']
self.text.substring(8) == ''
self.text.replace('', '-', 2) == '-G-röße 1' && ' a '.trim() == 'a' && self.words.join('/') == 'b/a'
'%s has %d, %.2f'.format([self.text, self.count, self.ratio]) == 'Größe 1 has 3, 2.00'
self.numbers.sum() == 6 && self.numbers.max() == 3 && self.words.min() == 'a' && !self.words.isSorted()
self.numbers.filter(n, n > 5).min() == 0
sets.contains(self.numbers, [1, 1]) && sets.equivalent(self.unique, [2, 1]) && !sets.intersects(self.words, ['c'])
self.numbers.all(i, n, n > i)
self.labels.transformMap(k, v, k + v) == {'a-b': 'a-bc'} && self.numbers.transformList(i, n, i > 0, n) == [1, 2]
self.?absent.orValue('x') == 'x' && self.labels[?'a-b'].hasValue() && self.?inner.a == optional.of('x')
self.?text.optMap(t, t.size()).value() == 7 && [?self.?absent].size() == 0
self.?absent.value() == ''
self.words.first().orValue('') == 'b'
has(dyn(null).a)
has(dyn(1).a)
has(dyn([1]).a)
{true: dyn(0)}[?true].absent.hasValue()
{'a': dyn(null)}.?a.b.hasValue()
isURL('/path') && isURL('https://a:8/b?c') && isURL('a:b') && isURL('*')
isURL('example.com')
isURL('https://a b')
isURL('https://a:b')
isURL('https://a/%zz')
isURL('https://a#b')
isURL('')
url('HTTPS://u@[::1]:80/a b?k=1&k=2+3#f').getHostname() == '::1' && url('https://a:80/').getPort() == '80'
url('HTTPS://a/b c/%41').getEscapedPath() == '/b%20c/A' && url('HTTPS://a').getScheme() == 'https'
url('/a?k=1&k=2+3#f').getQuery() == {'k': ['1', '2 3']}
isIP('10.0.0.1') && isIP('::1') && ip('fe80::1').isLinkLocalUnicast() && ip('8.8.8.8').isGlobalUnicast()
isIP('010.0.0.1')
isIP('::ffff:1.2.3.4')
isIP('::ffff:c0a8:1')
ip('::ffff:c0a8:1') == ip('192.168.0.1')
isIP('fe80::1%eth0')
ip.isCanonical('2001:DB8::1')
string(ip('0:0:0:0:0:0:1:2')) == '::1:2' && string(ip('1:0:2:3:4:5:6:7')) == '1:0:2:3:4:5:6:7'
cidr('10.1.2.3/8').containsIP('10.9.9.9') && string(cidr('10.1.2.3/9').masked()) == '10.0.0.0/9'
cidr('10.0.0.0/8').containsCIDR('10.0.0.0/7')
isCIDR('10.0.0.0/08')
quantity('1Gi').isGreaterThan(quantity('1G')) && quantity('1000m') == quantity('1') && sign(quantity('-1m')) == -1
quantity('1').add(quantity('500m')).sub(1).asApproximateFloat() == 0.5 && quantity('1.5k').asInteger() == 1500
quantity('1000m').isInteger()
quantity('1.5Gi').isInteger()
quantity('99Ti').isInteger()
quantity('100Ti').isInteger()
isQuantity('1GB')
isQuantity(' 1')
isQuantity('Mi')
isQuantity('1e3')
format.dns1123Label().validate('a-b').hasValue()
format.dns1035Label().validate('1a').hasValue()
format.dns1123LabelPrefix().validate('a-').hasValue()
format.named('qualifiedName').value().validate('a/b/c').hasValue()
format.labelValue().validate('').hasValue()
semver('1.0.0-rc.2').isLessThan(semver('1.0.0-rc.10')) && semver('1.0.0+a') == semver('1.0.0')
semver('1.0.0-a').compareTo(semver('1.0.0')) == -1 && semver('v01.2', true).minor() == 2
isSemver('v1.0.0')
isSemver('1.0.0-01')
""".strip().splitlines()

# Rules for the same place, of which many do not compile.
DOUBTFUL = r"""
self.count ==
self.count == 1)
self.text == 'a
self.text == '\d'
self.text == r'\d' // a comment
self.nothing == 1
has(self.nothing)
has(self)
self.free == 1
self.inner.b == 1
self.max-age == 1
self.count == self.ratio
self.count < self.ratio
self.count + self.ratio > 1.0
self.count == '1'
self.text == null
self.inner == null
self.inner == self.pairs[0]
self.port == 1 || self.port == 'a'
self.port
self.count
self.flag ? 1 : 'a'
self.flag && self.text
self.count in [1, 'a']
self.count in [1, self.port]
self.count in []
[[], [1]].size() == 2
{'a': 1, 'b': 'c'}.size() == 2
'%s %d'.format(['a', 1]) == ''
self.count.all(x, true)
self.words.all(w, w)
self.words.all(self.text, true)
self.words.exists(type, type == 'a')
self.text.size
self.text.startsWith(1)
startsWith(self.text, 'a')
self.text.reverse() == ''
self.numbers.sort() == []
math.greatest(1, 2) == 2
cel.bind(x, 1, x == 1)
quantity('1').sign() == 1
self.text.matches('(')
self.text.matches('(?=a)')
self.text.find('[') == ''
duration('1d') > duration('1h')
timestamp('2024-01-01') < self.moment
int('a') == 1
self.wait > '1h'
self.?text == 'a'
has(self.?inner.a)
self.count == 9223372036854775808
self.count == -9223372036854775808
other == 1
if == 1
oldSelf.count == 1
oldSelf.hasValue()
""".strip().splitlines()

# Their estimated cost is compared to the unit.
PRICED = r"""
has(self.text) && self.count > 1 || self.choice == 'on'
self.text == self.absent ? self.text.size() > 1 : self.text.startsWith('abcdefghijklm')
self.text.matches('^[a-z]+$') && matches(self.text, 'a') && self.text.contains('ab')
(self.text + '/' + self.absent).lowerAscii().split('/').size() == 2
self.text.replace('a', 'bcd').trim() != self.text.find('[0-9]+')
self.text in self.words && self.text in ['a', 'b'] && self.text in self.labels
self.words.all(w, self.words.exists_one(v, v == w))
self.pairs.exists(p, p.tags.all(t, t != p.name))
self.pairs.filter(p, has(p.size)).map(p, p.size).sum() < 3
self.pairs.filter(p, has(p.size)).all(p, p.name.size() > 0)
self.words.map(w, w + 'a').exists(w, w.contains('b'))
self.labels.all(k, k.matches('^a') && self.labels[k].endsWith(k))
self.words[0].indexOf('a') == self.words.indexOf('a') && self.words.join(', ').size() < 9
['abc', 'de'].all(s, self.text.contains(s)) && {'a': 1}['a'] == 1
sets.contains(self.numbers, self.unique) && sets.equivalent(self.words, ['a'])
self.numbers.all(i, n, n > i) && self.labels.transformList(k, v, v).size() == 1
isURL(self.text) && url(self.text).getHost() == 'a' && isIP(self.text) && quantity(self.text) == quantity('1')
self.?text.orValue('') == 'a' && self.wait > duration('1h') && string(self.blob) == 'a'
!format.dns1123Label().validate(self.text).hasValue() && self == oldSelf
type(self.port) == string ? self.port == 'a' : self.port > 0
""".strip().splitlines()
