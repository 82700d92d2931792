from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("wallets", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="posting",
            name="kind",
            field=models.CharField(
                choices=[
                    ("welcome", "Welcome gift"),
                    ("check_in", "Daily check-in"),
                    ("relief", "Relief"),
                    ("adjustment", "Adjustment by staff"),
                    ("fee", "Table fee"),
                    ("refund", "Fee refunded"),
                    ("play", "Result of a hand"),
                    ("reversal", "Result reversed by staff"),
                ],
                max_length=16,
            ),
        ),
    ]
