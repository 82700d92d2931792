"""Small fixed deals. Each lists the dealer's hand first."""

# After the dealer's 1p, seat 1 may win and seat 2 may pung. The wall has no birds.
CLAIMS = {
    "hands": ["2679m34678s12489p", "123m456s2355789p", "14579m235s11469p", "234567m1279s346p"],
    "wall": "2m3s4s6m7s8p2s3m8m8s",
}
# The dealer is dealt a complete hand, worth 2 from each in Zhuanzhuan.
DEALT_WIN = {
    "hands": ["123456789m123s55p", "1469m2468s12378p", "2578m3579s12469p", "3689m1468s34789p"],
    "wall": "2m3m4m2s7s7m",
}
