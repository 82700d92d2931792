from django.db import migrations, models

import games.tables.models


class Migration(migrations.Migration):
    dependencies = [("tables", "0002_leases")]

    operations = [
        # The column stays as it is, though SQLite would copy the whole table.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="handrecord",
                    name="data",
                    field=models.JSONField(encoder=games.tables.models.CompactEncoder),
                )
            ]
        )
    ]
